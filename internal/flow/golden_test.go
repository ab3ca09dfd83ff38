package flow_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestActions walks the fields of Action, so one with no cases fails.
func TestActions(t *testing.T) {
	for field := range reflect.TypeFor[flow.Action]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		t.Run(name, func(t *testing.T) { checkGolden(t, "testdata/actions/"+name) })
	}
}

func TestBlocks(t *testing.T) { checkGolden(t, "testdata/blocks") }

// checkGolden runs the cases in base.yaml against the transcripts in
// base.golden. A case gives a flow, or the actions of one block that loops.
func checkGolden(t *testing.T, base string) {
	source, err := os.ReadFile(base + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	cases := fromYAML[[]struct {
		flow.Definition
		Case    string
		Actions []flow.Action
		Say     []string
	}](t, string(source))
	if len(cases) == 0 {
		t.Fatalf("%s.yaml has no cases", base)
	}
	var got strings.Builder
	for _, c := range cases {
		if c.Actions != nil {
			c.Start = "a"
			c.Blocks = map[string]flow.Block{"a": {Actions: c.Actions, Input: &flow.Wait{}, Next: "a"}}
		}
		fmt.Fprintf(&got, "# %s\n%s\n", c.Case, converse(t, c.Definition, c.Say...))
	}
	if *update {
		if err := os.WriteFile(base+".golden", []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(base + ".golden")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("%s.golden differs (-want +got); -update rewrites it:\n%s", base, diff)
	}
}
