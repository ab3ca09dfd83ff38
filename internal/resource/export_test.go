package resource_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

func export(t *testing.T, all []resource.Resource) string {
	t.Helper()
	var out strings.Builder
	if err := resource.Export(&out, all); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestExportIsReadableAndChangesNothing(t *testing.T) {
	const want = `kind: Flow
name: hello
start: greet
variables:
  count: 1000000
blocks:
  greet:
    actions:
      - send: |-
          Olá!
          Tudo bem? 🌼
      - send:
          text: Choose
          buttons:
            - One
            - id: "2"
              title: Two
    input: {}
---
kind: Channel
name: shop
type: whatsapp
flow: hello
phoneNumberId: "001001"
wabaId: "123456789012345678901234"
messagesPerSecond: 80
`
	stored := both()
	slices.Reverse(stored)
	got := export(t, stored)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(both(), mustResolve(t, mustLoad(t, "a.yaml", got), stored)); diff != "" {
		t.Error(diff)
	}
}

// anyText leans toward what means something in YAML.
func anyText() *rapid.Generator[string] {
	pieces := append(strings.Split("a|é|🌼| |  |\n|\n|\n\n|\t|\r|\x00|\u0085|\u00a0|\u2028|\ufeff|: |- | #|? |---|...|<<|null|true|no|007|1e3|.5|${TOKEN}", "|"),
		strings.Split(`:-#'"\|>&*!%@[]{},~=?`+"`", "")...)
	joined := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8), func(s []string) string { return strings.Join(s, "") })
	return rapid.OneOf(joined, rapid.Map(joined, func(s string) string { return "a" + s }),
		rapid.Map(joined, func(s string) string { return "a\n" + s + "\nz" }), rapid.StringN(0, 20, -1))
}

func anyValue(depth int) *rapid.Generator[any] {
	fractions := rapid.Float64().Filter(func(f float64) bool { return f != float64(int(f)) })
	choices := []*rapid.Generator[any]{
		anyText().AsAny(), anyText().AsAny(), rapid.Int().AsAny(), fractions.AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil),
	}
	if depth > 0 {
		inner := anyValue(depth - 1)
		choices = append(choices, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(anyText(), inner, 0, 3).AsAny())
	}
	return rapid.OneOf(choices...)
}

func anyFlow() *rapid.Generator[*resource.Flow] {
	texts := anyText().Filter(func(s string) bool { return strings.TrimSpace(s) != "" && !strings.Contains(s, "{{") })
	values := anyValue(3)
	return rapid.Custom(func(t *rapid.T) *resource.Flow {
		name := texts.Draw(t, "block")
		button := flow.Button{ID: texts.Draw(t, "id"), Title: "OK"}
		return &resource.Flow{Name: "any", Definition: flow.Definition{
			Start:     name,
			Variables: flow.Values{"a": values.Draw(t, "a"), "z": values.Draw(t, "z")},
			Blocks: map[string]flow.Block{name: {Actions: []flow.Action{
				{Set: flow.Values{"a": []any{values.Draw(t, "set")}}},
				{Send: &flow.Send{Text: texts.Draw(t, "text"), Buttons: []flow.Button{button}}},
				{Send: &flow.Send{Text: texts.Draw(t, "last")}},
			}}},
		}}
	})
}

func TestAnyFlowSurvivesExportAndStorage(t *testing.T) {
	flows := anyFlow()
	for seed := range 1000 {
		want := flows.Example(seed)
		text := export(t, []resource.Resource{want})
		docs, err := load("a.yaml", text)
		if err != nil {
			t.Fatalf("seed %d: %v in:\n%s", seed, err, text)
		}
		spec, _, err := resource.Encode(docs[0].Resource)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, err := resource.Decode(resource.KindFlow, spec, nil)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("seed %d: %v\n%s\nin:\n%s", seed, err, diff, text)
		}
	}
}
