package typebot_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzImport holds that any export is either refused for a fault of its own or gives a bot that can be applied, which Import checks.
func FuzzImport(f *testing.F) {
	var seeds []string
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		seeds = append(seeds, string(exportsOf(f, archive)[0].Data))
	}
	fuzztest.AddEdits(f, seeds...)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		export := fuzztest.Edit(document, place, value)
		fuzztest.Bounded(t, 256, len(export), func() {
			if _, err := run(importer.File{Name: "bot.json", Data: export}); err != nil && !isAboutTheExport(err) {
				t.Fatalf("%v\n%s", err, export)
			}
		})
	})
}
