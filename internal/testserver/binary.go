//go:build unix

package testserver

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// findBinary returns the first of names on PATH, else the last match of the
// patterns: packages keep some servers off PATH, in a folder per version.
func findBinary(t testing.TB, names []string, folderPatterns ...string) string {
	t.Helper()
	candidates := slices.Clone(names)
	for _, pattern := range folderPatterns {
		for _, name := range names {
			matches, _ := filepath.Glob(filepath.Join(pattern, name)) // fails only on a bad pattern
			slices.Reverse(matches)
			candidates = append(candidates, matches...)
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	t.Fatalf("%s is not installed: run `make test`, which installs it", names[0])
	return ""
}
