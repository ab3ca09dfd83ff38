package flow_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

func TestConversationsInTheReference(t *testing.T) {
	page, err := os.ReadFile("../../docs/flows.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("```yaml\n([^`]*)```\n\n```text\n([^`]*)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 || len(examples) != strings.Count(string(page), "```yaml") {
		t.Fatalf("only %d examples are followed by a conversation", len(examples))
	}
	for _, example := range examples {
		c := openExample(t, example[1])
		var got strings.Builder
		for line := range strings.Lines(example[2]) {
			if strings.HasPrefix(line, "<") {
				continue
			}
			got.WriteString(line)
			turn, _ := c.take(strings.TrimSpace(strings.TrimPrefix(line, ">")))
			for _, m := range turn.Messages {
				got.WriteString("< " + m.Text)
				for _, b := range m.Buttons {
					got.WriteString(" [" + b.Title + "]")
				}
				got.WriteString("\n")
			}
		}
		if diff := cmp.Diff(example[2], got.String()); diff != "" {
			t.Errorf("%s differs (-page +run):\n%s", c.env.Flow, diff)
		}
	}
}

// openExample starts in the example's first flow.
func openExample(t *testing.T, source string) *conversation {
	docs, err := resource.LoadFS(fstest.MapFS{"example.yaml": {Data: []byte(source)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	c := newConversation(t, nil)
	c.env.Flow = docs[0].Resource.Ref().Name
	for _, doc := range docs {
		written := doc.Resource.(*resource.Flow)
		f := mustCompile(t, written.Definition)
		if found := f.Lint(); len(found) > 0 {
			t.Errorf("%s: %v", written.Name, found)
		}
		c.lib.flows[written.Name] = []*flow.Flow{f}
	}
	return c
}
