package collector

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapProgram drops the executable's pages from the process. Linux maps 16 for each that is
// touched, so starting maps half the file, and little of that ever runs again. The pages stay in
// the system's cache, from which the ones in use come straight back. It is only a courtesy.
func unmapProgram() {
	program, _ := os.Readlink("/proc/self/exe")
	mappings, _ := os.ReadFile("/proc/self/smaps")
	for _, span := range unchangedSpans(string(mappings), program) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, span[0], span[1]-span[0], unix.MADV_DONTNEED)
	}
}

// unchangedSpans finds a file's read-only mappings that are still as the file has them. One that
// the loader or a debugger has written to has anonymous pages, and dropping those would undo that.
func unchangedSpans(smaps, file string) (spans [][2]uintptr) {
	var span [2]uintptr
	var candidate bool
	for line := range strings.Lines(smaps) {
		var access string
		if size, found := strings.CutPrefix(line, "Anonymous:"); found {
			if candidate && strings.TrimSpace(size) == "0 kB" {
				spans = append(spans, span)
			}
			candidate = false
		} else if strings.HasSuffix(line, " "+file+"\n") {
			_, err := fmt.Sscanf(line, "%x-%x %s", &span[0], &span[1], &access)
			candidate = err == nil && file != "" && !strings.Contains(access, "w")
		}
	}
	return spans
}
