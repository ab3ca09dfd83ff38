package collector

import (
	"slices"
	"testing"
)

func TestOnlyUnchangedPagesOfTheProgramAreUnmapped(t *testing.T) {
	const smaps = `1000-3000 r-xp 00000000 fe:00 7    /opt/my bots/flowai
Rss:          8 kB
Anonymous:    0 kB
3000-4000 r--p 00002000 fe:00 7    /opt/my bots/flowai
Anonymous:    4 kB
4000-5000 rw-p 00003000 fe:00 7    /opt/my bots/flowai
Anonymous:    0 kB
5000-6000 r--p 00000000 00:00 0 
Anonymous:    0 kB
6000-7000 r-xp 00000000 fe:00 9    /usr/lib/libc.so.6
Anonymous:    0 kB
`
	if got := unchangedSpans(smaps, "/opt/my bots/flowai"); !slices.Equal(got, [][2]uintptr{{0x1000, 0x3000}}) {
		t.Errorf("got %x", got)
	}
	if got := unchangedSpans(smaps, ""); got != nil {
		t.Errorf("without the program's name, got %x", got)
	}
}
