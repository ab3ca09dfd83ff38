package flowtest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzRead holds that a file of flow tests gives tests, or an error that names it.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("../../configs/*/*.test.yaml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			f.Add(document)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		fuzztest.Bounded(t, 32, len(text), func() {
			tests, err := flowtest.Read("a.test.yaml", strings.NewReader(text))
			if err == nil && len(tests) == 0 || err != nil && !strings.HasPrefix(err.Error(), "a.test.yaml:") {
				t.Fatalf("got %d tests and the error %v", len(tests), err)
			}
		})
	})
}
