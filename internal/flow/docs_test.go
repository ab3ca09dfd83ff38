package flow_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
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
				got.WriteString(asOnThePage(m.Content))
			}
		}
		if diff := cmp.Diff(example[2], got.String()); diff != "" {
			t.Errorf("%s differs (-page +run):\n%s", c.env.Flow, diff)
		}
	}
}

func asOnThePage(m message.Content) string {
	line := strings.TrimSpace("< " + m.Text)
	switch {
	case m.Reaction != "":
		line += " (reaction " + m.Reaction + ")"
	case m.Media != nil:
		line += " (" + m.Media.Kind + " " + m.Media.FileID + ")"
	case m.Pix != nil:
		line += " (pix " + m.Pix.Code + ")"
	}
	for _, b := range m.Buttons {
		line += " [" + b.Title + "]"
	}
	return line + "\n"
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
		written, isFlow := doc.Resource.(*resource.Flow)
		if !isFlow {
			continue
		}
		f := mustCompile(t, written.Definition)
		if found := f.Lint(); len(found) > 0 {
			t.Errorf("%s: %v", written.Name, found)
		}
		c.lib.flows[written.Name] = []*flow.Flow{f}
	}
	return c
}
