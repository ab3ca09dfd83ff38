package flow_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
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

func TestLanguage(t *testing.T) {
	files, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		base := strings.TrimSuffix(file, ".yaml")
		t.Run(filepath.Base(base), func(t *testing.T) { checkGolden(t, base) })
	}
}

// goldenCase gives a flow, or the actions and input of a block "a" that loops.
type goldenCase struct {
	flow.Definition
	Case    string                     `json:"case"`
	Actions []flow.Action              `json:"actions"`
	Input   flow.Wait                  `json:"input"`
	Others  map[string]flow.Definition `json:"others"`
	// Channels are the types that the findings are for.
	Channels []string `json:"channels"`
	// Say holds the steps. A case with none shows the flow's uses and findings.
	Say []string `json:"say"`
}

// checkGolden runs the cases in base.yaml against the transcripts in base.golden.
func checkGolden(t *testing.T, base string) {
	source, err := os.ReadFile(base + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	cases := fromYAML[[]goldenCase](t, string(source))
	if len(cases) == 0 {
		t.Fatalf("%s.yaml has no cases", base)
	}
	var got strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&got, "# %s\n%s\n", c.Case, c.play(t))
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

func (g goldenCase) definition() flow.Definition {
	if g.Actions != nil {
		if g.Start = "a"; g.Blocks == nil {
			g.Blocks = map[string]flow.Block{}
		}
		g.Blocks["a"] = flow.Block{Actions: g.Actions, Input: &g.Input, Next: "a"}
	}
	return g.Definition
}

func (g goldenCase) play(t *testing.T) string {
	var out strings.Builder
	f, problems := flow.Compile(fromJSON[flow.Definition](t, toJSON(t, g.definition())))
	for _, p := range problems {
		fmt.Fprintf(&out, "problem: %s: %s\n", strings.Join(p.Path, "."), p.Message)
	}
	if f == nil {
		return out.String()
	}
	if g.Say == nil {
		for _, u := range f.Uses() {
			fmt.Fprintf(&out, "uses: %s: %s %s %q %v\n", strings.Join(u.Path, "."), u.Kind, u.Name, u.Block, u.Arguments)
		}
		for _, found := range f.Lint(g.Channels...) {
			fmt.Fprintf(&out, "finding (serious: %t): %s: %s\n", found.Serious, strings.Join(found.Path, "."), found.Message)
		}
	}
	c := newConversation(t, f)
	for name, d := range g.Others {
		c.lib.flows[name] = []*flow.Flow{mustCompile(t, d)}
	}
	for _, step := range g.Say {
		if !strings.HasPrefix(step, "~") {
			out.WriteString("> ")
		}
		out.WriteString(step + "\n")
		if step == "~ describe" {
			d, err := fromJSON[*flow.State](t, c.saved).Describe(c.lib)
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(&out, "  %s\n", toJSON(t, d))
		} else if turn, ran := c.take(step); ran {
			out.WriteString(c.transcript(turn))
		}
	}
	return out.String()
}
