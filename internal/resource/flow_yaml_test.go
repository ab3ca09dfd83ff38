package resource_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func readFlowYAML(t *testing.T, name, text string) *resource.Flow {
	t.Helper()
	d, err := resource.ReadFlowYAML(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return d.Resource.(*resource.Flow)
}

func TestCommentsBecomeTheNotesOfTheirBlocks(t *testing.T) {
	f := readFlowYAML(t, "bot", `# About the bot
start: a # where it opens
blocks:
  # Before a
  a:
    note: Written
    actions:
      - send: "not # a comment" # beside
      - send: |
          nor # this
    next: b

  # Before b
  b: {}
# The end
`)
	got := fmt.Sprintf("%q %q %q", f.Note, f.Blocks["a"].Note, f.Blocks["b"].Note)
	if want := `"About the bot\nwhere it opens\nThe end" "Written\nBefore a\nbeside" "Before b"`; got != want {
		t.Errorf("the notes are %s, not %s", got, want)
	}
}

func TestAFlowSurvivesARoundTripThroughYAML(t *testing.T) {
	documents, err := resource.LoadFS(os.DirFS("../../configs/demo"), func(string) (string, bool) { return "secret", true })
	if err != nil {
		t.Fatal(err)
	}
	specs := []string{`{"start":"","variables":{"id":9007199254740993,"no":"no"},"note":"a # b\n c","blocks":{"x: y":{"todo":["See"],"actions":[{"send":""},{"tool":{"name":""}}],"input":{},"outputConditions":[{"when":"","next":""}],"position":{"x":-5,"y":0}}}}`}
	for _, d := range documents {
		if f, is := d.Resource.(*resource.Flow); is {
			spec, _ := json.Marshal(f.Definition)
			specs = append(specs, string(spec))
		}
	}
	if len(specs) < 2 {
		t.Fatal("the demo has no flow")
	}
	for _, spec := range specs {
		text, err := resource.WriteFlowYAML("bot", []byte(spec))
		if err != nil {
			t.Fatal(err)
		}
		if back, _ := json.Marshal(readFlowYAML(t, "bot", text).Definition); string(back) != spec {
			t.Errorf("%s\ncame back as\n%s", spec, back)
		}
	}
}

func TestYAMLThatIsNoFlowIsRefusedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "1 a flow is a map",
		"start: a\n---\nkind: Queue":       "3 only one flow",
		"start: a\nname: other":            `2 name: must be "bot"`,
		"start: a\nblocks:\n  a: {nxt: a}": "3 blocks.a",
	} {
		_, err := resource.ReadFlowYAML("bot", text)
		faults := resource.Faults(err)
		if len(faults) != 1 || !strings.HasPrefix(fmt.Sprint(faults[0].Line, " ", faults[0].Cause), want) {
			t.Errorf("%q gave %#v, not %s", text, faults, want)
		}
	}
}

func TestADraftThatCannotBeReadIsWrittenAsItIs(t *testing.T) {
	if text, err := resource.WriteFlowYAML("bot", []byte(`{"start": "a", "blocs": [1]}`)); err != nil || text != "start: a\nblocs:\n  - 1\n" {
		t.Errorf("got %q, %v", text, err)
	}
}
