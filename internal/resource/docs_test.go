package resource_test

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/flowai/flowai/internal/resource"
)

func TestExamplesInTheDocsApply(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	for _, page := range []string{"flows.md", "resources.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		examples := example.FindAllSubmatch(text, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for _, match := range examples {
			fsys := fstest.MapFS{page + ".yaml": {Data: match[1]}}
			docs, err := resource.LoadFS(fsys, func(string) (string, bool) { return "set", true })
			if err != nil {
				t.Fatal(err)
			}
			mustResolve(t, docs, nil)
		}
	}
}
