package resource_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

const (
	toolYAML = `kind: Tool
name: book
method: POST
url: https://api.example.com/slots/{{ slot }}
parameters:
  slot: {type: integer, required: true}
  note: {default: "007"}
query: {limit: 10, key: "{{ secrets.key }}"}
headers: {Authorization: "Bearer {{ secrets.token }}"}
body: {note: "{{ note }}", price: 1.50, tags: [], more: null, id: 9007199254740993}
secrets: {token: "${TOKEN}", key: query-key}
retries: 0
sample: [{ok: true}]
`
	hoursYAML = `kind: Hours
name: shop
timezone: America/Sao_Paulo
weekly:
  mon-fri: [08:00-18:00]
holidays: [12-25, 2027-02-09]
`
)

func TestAToolsSecretsAreStoredApart(t *testing.T) {
	want := mustResolve(t, mustLoad(t, "a.yaml", toolYAML), nil)[0]
	spec, secrets, err := resource.Encode(want)
	if err != nil || strings.Contains(string(spec), `"secrets"`) {
		t.Fatalf("%s, %v", spec, err)
	}
	if diff := cmp.Diff(map[string]string{"secrets.token": "access-token", "secrets.key": "query-key"}, secrets); diff != "" {
		t.Error(diff)
	}
	got, err := resource.Decode(resource.KindTool, spec, secrets)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
	compiled, err := got.(*resource.Tool).Compile()
	if err != nil || compiled.Check(map[string]any{"slot": 1}) != nil {
		t.Errorf("the stored tool cannot be called: %v", err)
	}
}

func TestToolsAndHoursSurviveAnExport(t *testing.T) {
	stored := mustResolve(t, mustLoad(t, "a.yaml", toolYAML, "b.yaml", hoursYAML), nil)
	var exported strings.Builder
	if err := resource.Export(&exported, stored); err != nil || regexp.MustCompile("access-token|query-key|redacted").MatchString(exported.String()) {
		t.Fatalf("%v in:\n%s", err, &exported)
	}
	if diff := cmp.Diff(stored, mustResolve(t, mustLoad(t, "a.yaml", exported.String()), stored)); diff != "" {
		t.Error(diff)
	}
}

func TestAToolKeepsTheSecretsThatItStillUses(t *testing.T) {
	stored := mustResolve(t, mustLoad(t, "a.yaml", toolYAML), nil)
	docs := mustLoad(t, "a.yaml", edit(toolYAML, "secrets.key", "secrets.another", `token: "${TOKEN}", key: query-key`, "another: new"))
	want := map[string]resource.Secret{"another": resource.NewSecret("new"), "token": resource.NewSecret("access-token")}
	if diff := cmp.Diff(want, mustResolve(t, docs, stored)[0].(*resource.Tool).Secrets); diff != "" {
		t.Error(diff)
	}
	_, err := resource.Resolve(docs, nil)
	wantErrors(t, err, "a.yaml:11: secrets.token: is required, as Tool/book has no stored value")
}

func TestFaultsInToolsAndHoursHaveTheirLines(t *testing.T) {
	for want, text := range map[string]string{
		`a.yaml:10: body.note: there is no parameter "nota"`:         edit(toolYAML, "{{ note", "{{ nota"),
		`a.yaml:11: secrets: the secret "key" is in no placeholder`:  edit(toolYAML, "{{ secrets.key }}", "x"),
		"a.yaml:11: secrets.token: the environment variable EMPTY":   edit(toolYAML, "TOKEN", "EMPTY"),
		"a.yaml:11: secrets: a secret has no value":                  edit(toolYAML, "query-key", "query,hunter2"),
		"a.yaml:7: parameters.note.required: must be true or false":  edit(toolYAML, `default: "007"`, "required: maybe"),
		"a.yaml:7: parameters.note.default: 007 would not keep its ": edit(toolYAML, `"007"`, "007"),
		"a.yaml:3: timezone: ":                                       edit(hoursYAML, "Sao_Paulo", "Atlantis"),
	} {
		_, err := load("a.yaml", text)
		if wantErrors(t, err, want); strings.Contains(err.Error(), "hunter2") {
			t.Errorf("a secret is in %v", err)
		}
	}
}

func TestFoldersMayHoldFlowTests(t *testing.T) {
	if docs := mustLoad(t, "a.yaml", flowYAML, "a.test.yaml", "steps: []", "b/B.Test.YML", "steps: []"); len(docs) != 1 {
		t.Errorf("got %v", docs)
	}
}

func TestTheExamplesOfToolsApply(t *testing.T) {
	page, err := os.ReadFile("../../docs/tools.md")
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, example := range examples {
		docs, err := resource.LoadFS(fstest.MapFS{"tools.yaml": {Data: example[1]}}, func(string) (string, bool) { return "set", true })
		if err != nil {
			t.Fatal(err)
		}
		mustResolve(t, docs, nil)
	}
}
