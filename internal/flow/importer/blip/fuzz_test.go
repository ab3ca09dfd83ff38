package blip_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzImport holds that any export is either refused for a fault of its own or gives a bot that can be applied, and that answers without freezing.
func FuzzImport(f *testing.F) {
	var seeds []string
	for _, fixture := range fixtures(f) {
		seeds = append(seeds, string(fixture.exports[0].Data))
	}
	fuzztest.AddEdits(f, seeds...)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		export := fuzztest.Edit(document, place, value)
		var result *importer.Result
		var err error
		fuzztest.Bounded(t, 256, len(export), func() { result, err = convert([]importer.File{{Name: "bot.json", Data: export}}, nil) })
		// Import checks its own result as apply would, and then says "would not be accepted".
		if err != nil && strings.Contains(err.Error(), "accepted") {
			t.Fatalf("%v\n%s", err, export)
		} else if err == nil {
			wander(t, result, rand.New(rand.NewPCG(uint64(place), 0)), nil, 5)
		}
	})
}
