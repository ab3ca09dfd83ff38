package importer_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// importWith imports files of a format that has build make each one's flow.
func importWith(build func(*importer.Job, *importer.Flow), options importer.Options, files ...importer.File) (*importer.Result, error) {
	format := importer.Format{
		Name:       "Toy",
		Recognises: func(fields map[string]json.RawMessage) bool { return fields["toy"] != nil },
		Convert: func(job *importer.Job, files []importer.File) error {
			for _, file := range files {
				var export struct{ Toy string }
				if err := file.Decode(&export); err != nil {
					return err
				}
				f := job.NewFlow(file, export.Toy)
				f.Start, _ = f.NewBlock("Start")
				build(job, f)
			}
			return nil
		},
	}
	return importer.Import([]importer.Format{format}, files, options)
}

func nothing(*importer.Job, *importer.Flow) {}

func file(name, text string) importer.File { return importer.File{Name: name, Data: []byte(text)} }

func built(t *testing.T, build func(*importer.Job, *importer.Flow)) (*importer.Result, *resource.Flow) {
	t.Helper()
	result, err := importWith(build, importer.Options{}, file("a.json", `{"toy": "a"}`))
	if err != nil {
		t.Fatal(err)
	}
	return result, result.Resources[len(result.Resources)-1].(*resource.Flow)
}

func TestFilesThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \r\n":                  "bad.json: the file is empty",
		"kind: Flow":             "bad.json: not an export of Toy: it holds no JSON object",
		`{"other": 1}`:           "bad.json: not an export of Toy",
		"{\r\n\"toy\": \"a":      "bad.json:2: not valid JSON: unexpected end of JSON input",
		"{\n\n\"toy\": [\"a\"]}": "bad.json:3: Toy cannot be a JSON array",

		`{"toy": ` + strings.Repeat("[", importer.MaxDepth): "bad.json: its lists and objects nest more than 100 deep",
		strings.Repeat(" ", importer.MaxBytes):              "bad.json: too large: the files of one import may have 32 MiB in all",
	} {
		_, err := importWith(nothing, importer.Options{}, file("good.json", `{"toy": "a"}`), file("bad.json", text))
		if err == nil || !strings.EqualFold(err.Error(), want) {
			t.Errorf("%.20q gave %v; want %s", text, err, want)
		}
	}
}

func TestNamesAreFreeAndDoNotDependOnTheOrderOfFiles(t *testing.T) {
	files := []importer.File{
		file("b.json", `{"toy": "Olá, você!"}`), file("a b.json", "\uFEFF"+`{"toy": "OLA voce"}`), file("c.json", `{"toy": "Olá, você!"}`),
		file("d.json", `{"toy": "日本 `+strings.Repeat(`[\"`, 200)+`"}`),
	}
	options := importer.Options{Taken: func(ref resource.Ref) bool { return ref.Name == "ola-voce-2" }}
	want := "a b.json: Toy → Flow/ola-voce\nb.json: Toy → Flow/ola-voce-3\nd.json: Toy → Flow/flow\n\n" +
		"c.json: note\n  It is the same as b.json, and was imported once.\n\nMade 3 Flows.\n"
	for range 2 {
		result, err := importWith(nothing, options, files...)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, result.Report()); diff != "" {
			t.Error(diff)
		}
		slices.Reverse(files)
	}
}

func TestVariablesGetNamesThatExpressionsAllow(t *testing.T) {
	var got []string
	built(t, func(_ *importer.Job, f *importer.Flow) {
		for _, theirs := range []string{"First name", "First-name", "First name", "input", "item", "1º", "endereço", "?"} {
			got = append(got, f.Variable(theirs))
		}
	})
	if diff := cmp.Diff([]string{"First_name", "First_name_2", "First_name", "input_2", "item_2", "_1º", "endereço", "variable"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestQuotedTextStaysText(t *testing.T) {
	for _, text := range []string{"{{ now }}", "a {{{ b {", `"}} \ ' ` + "`", "line\nline\u2028 ${HOME} é"} {
		result, _ := built(t, func(_ *importer.Job, f *importer.Flow) {
			saved := f.Variable("saved")
			f.Block(f.Start).Actions = []flow.Action{
				{Script: &flow.Script{Source: "return " + importer.QuoteJS(text), Save: saved}},
				{Send: &flow.Send{Text: importer.Template(importer.Part{Text: text}, importer.Part{Expression: importer.Quote(text)}, importer.Part{Expression: saved})}},
			}
		})
		written, _ := json.Marshal(strings.Repeat(text, 3))
		folder := t.TempDir()
		err := errors.Join(os.WriteFile(filepath.Join(folder, "bot.yaml"), result.YAML, 0o600),
			os.WriteFile(filepath.Join(folder, "bot.test.yaml"), []byte("name: t\nsteps: [{say: hi, expect: {messages: ["+string(written)+"]}}]"), 0o600))
		documents, tests, fault := flowtest.Load([]string{folder}, nil)
		if err != nil || fault != nil {
			t.Fatal(err, fault)
		}
		if report, err := flowtest.Run(documents, tests); err != nil || report.Failed() > 0 {
			t.Errorf("%q did not come back three times (%v) from\n%s", text, err, result.YAML)
		}
	}
}

func TestWhatWouldBeRefusedIsLeftOutAndMarked(t *testing.T) {
	result, made := built(t, func(_ *importer.Job, f *importer.Flow) {
		f.Variables[f.Variable("large")] = strings.Repeat("a", flow.MaxStateBytes)
		start := f.Block(f.Start)
		start.Actions = []flow.Action{{When: `"s3cret" +`, Send: &flow.Send{}}, {Send: &flow.Send{Text: "kept"}}, {Wait: &flow.Delay{For: "soon"}}}
		start.Next = f.Start
	})
	if actions := made.Blocks["start"].Actions; len(actions) != 1 || actions[0].Send.Text != "kept" {
		t.Errorf("the actions are %+v", actions)
	}
	if got := []int{len(made.Todo), len(made.Blocks["start"].Todo), len(result.Findings)}; !slices.Equal(got, []int{1, 3, 4}) {
		t.Errorf("to-dos of the flow and the block, and findings: %v\n%s", got, result.Report())
	}
	if strings.Contains(result.Report(), "s3cret") {
		t.Errorf("the report quotes an expression:\n%s", result.Report())
	}
}

func TestValuesThatAreWantedOrUnused(t *testing.T) {
	result, err := importWith(func(job *importer.Job, f *importer.Flow) {
		for _, name := range []string{"url", "it's $(x)", "apiKey"} {
			job.Value(f.File, name)
		}
	}, importer.Options{Values: map[string]string{"url": "", "ulr": "s3cret"}}, file("a.json", `{"toy": "a"}`))
	if err != nil {
		t.Fatal(err)
	}
	want := "a.json: Toy → Flow/a\n\nThe exports lack these values. Import again with:\n  --set apiKey=VALUE\n  --set 'it'\\''s $(x)=VALUE'\n\n" +
		"No export asks for a value named \"ulr\".\n\nMade 1 Flow.\n"
	if diff := cmp.Diff(want, result.Report()); diff != "" || !result.Wanted[0].Secret || result.Wanted[1].Secret {
		t.Errorf("%+v\n%s", result.Wanted, diff)
	}
}

func TestASecretNeverReadsTheEnvironment(t *testing.T) {
	if secret, kept := importer.Secret("${HOME}"); kept || secret.Reveal() != importer.MissingSecret {
		t.Errorf("got %q", secret.Reveal())
	}
}

func TestOnlyTheExportsSecretsAreWithheld(t *testing.T) {
	result, err := importWith(func(job *importer.Job, f *importer.Flow) {
		job.Add(&resource.Tool{
			Name: "shop", Definition: tool.Definition{URL: "https://shop.example", Query: tool.Fields{"a": "{{ secrets.found }} {{ secrets.given }} {{ secrets.part }}"}},
			Secrets: map[string]resource.Secret{"found": resource.NewSecret("s3cret"), "given": resource.NewSecret("mine"), "part": resource.NewSecret("inner")},
		})
		f.GlobalActions = []flow.Action{{Tool: &flow.CallTool{Name: "shop"}}}
	}, importer.Options{WithholdSecrets: true, Values: map[string]string{"key": "mine", "keys": `{"a": "inner"}`}}, file("a.json", `{"toy": "a"}`))
	if err != nil {
		t.Fatal(err)
	}
	if all := string(result.YAML) + result.Report(); strings.Contains(all, "s3cret") || !strings.Contains(all, "found: replace-me\n  given: mine\n  part: inner\n") {
		t.Error(all)
	}
	if len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Problem, "secrets.found of the Tool shop") {
		t.Errorf("%+v", result.Findings)
	}
}
