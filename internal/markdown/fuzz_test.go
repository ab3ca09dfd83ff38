package markdown_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/markdown"
)

// FuzzFor holds that a model's answer stays text, is never emptied, and loses no word outside links and tables, whose titles and extra cells go.
func FuzzFor(f *testing.F) {
	for _, seed := range []string{
		"# ç\n\n**ç** _ç_ ~~ç~~ `ç` 2*3 &amp; &#231;<br>\\*\n\n> - ç\n>   1. ç\n\n---\n```go\nç\n```\nç\n===",
		"| a | b | c |\n|--|:-:|--|\n| [x](https://a.example/_b_ \"t\") | ![y](z) | <https://b.example> |",
		"000201a*b6304ABCD ***.456.789-** www.a.example/ç_",
	} {
		f.Add(seed, "", uint16(0))
	}
	for _, nested := range [][2]string{{">", "ç\n"}, {"- ", "ç\n"}, {"- ", "\n"}, {"*ç ", "ç* "}, {"[ç", "](u)"}, {"![", "ç](u)"}, {"|ç", "\n|-"}} {
		f.Add(nested[0], nested[1], uint16(1000))
	}
	// What is costly is a mark many times over, and the fuzzer seldom repeats anything.
	f.Fuzz(func(t *testing.T, start, end string, repeats uint16) {
		times := 1 + min(int(repeats), 16<<10/(1+len(start+end)))
		text := strings.Repeat(start, times) + strings.Repeat(end, times)
		if !fuzztest.IsText(text) {
			return
		}
		for _, channel := range []string{"whatsapp", "instagram"} {
			var got string
			fuzztest.Bounded(t, 64, len(text), func() { got = markdown.For(channel, text) })
			fuzztest.Storable(t, got)
			if (got == "") != (strings.TrimSpace(text) == "") || !strings.ContainsAny(text, "(|") && strings.Count(got, "ç") < strings.Count(text, "ç") {
				t.Fatalf("for %s, %q became %q", channel, text, got)
			}
		}
	})
}

func TestWhatWouldSwellIsNotMadeLarger(t *testing.T) {
	rows := strings.Repeat("ç\n", 1000)
	for name, text := range map[string]string{
		"deep quotes":        strings.Repeat(">", 150) + rows,
		"very deep lists":    strings.Repeat("- ", 1000) + rows,
		"a long column name": strings.Repeat("a", 2000) + "|b|c\n-|-|-\n" + rows,
	} {
		if got := markdown.For("whatsapp", text); len(got) > 2*len(text) || strings.Count(got, "ç") != 1000 {
			t.Errorf("%s: %d bytes became %d", name, len(text), len(got))
		}
	}
}
