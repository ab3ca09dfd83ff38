package typebot_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
)

var update = flag.Bool("update", false, "rewrite the report and tools of each case")

// A case has exports in short form (NAME.bot), conversations with what they
// become (test), and the report and Tools to expect.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			result := mustImport(t, exportsOf(t, archive)...)
			play(t, result, section(t, archive, "test").Data)
			checkLayout(t, result)
			for name, got := range map[string][]byte{"report": []byte(result.Report()), "tools": toolsOf(t, result)} {
				if want := section(t, archive, name); *update {
					want.Data = got
				} else if diff := cmp.Diff(string(want.Data), string(got)); diff != "" {
					t.Errorf("%s: - want, + got\n%s", name, diff)
				}
			}
			if *update {
				write(t, path, txtar.Format(archive))
			}
		})
	}
}

func exportsOf(t testing.TB, archive *txtar.Archive) (files []importer.File) {
	for _, f := range archive.Files {
		if name, isBot := strings.CutSuffix(f.Name, ".bot"); isBot {
			files = append(files, importer.File{Name: name + ".json", Data: expand(t, name, f.Data)})
		}
	}
	return files
}

func section(t *testing.T, archive *txtar.Archive, name string) *txtar.File {
	i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("the case has no %s", name)
	}
	return &archive.Files[i]
}

func write(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func play(t *testing.T, result *importer.Result, conversations []byte) {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "bot.yaml"), result.YAML)
	write(t, filepath.Join(folder, "bot.test.yaml"), conversations)
	documents, tests, err := flowtest.Load([]string{folder}, nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := flowtest.Run(documents, tests)
	if err != nil {
		t.Fatal(err)
	}
	if report.Failed() > 0 {
		var out strings.Builder
		report.Print(&out)
		t.Error(out.String())
	}
}

func toolsOf(t *testing.T, result *importer.Result) []byte {
	var out bytes.Buffer
	tools := slices.DeleteFunc(slices.Clone(result.Resources), func(r resource.Resource) bool { return r.Ref().Kind != resource.KindTool })
	if err := resource.ExportWithSecrets(&out, tools); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func checkLayout(t *testing.T, result *importer.Result) {
	const width, leastHeight = 240, 90
	for _, r := range result.Resources {
		f, isFlow := r.(*resource.Flow)
		if !isFlow {
			continue
		}
		for name, a := range f.Blocks {
			for other, b := range f.Blocks {
				dx, dy := a.Position.X-b.Position.X, a.Position.Y-b.Position.Y
				if name < other && max(dx, -dx) < width && max(dy, -dy) < leastHeight {
					t.Errorf("%s and %s overlap", name, other)
				}
			}
		}
	}
}

// Whatever one field of an export is changed to, the import is refused for
// that file, or gives resources that are accepted.
func TestAnyFieldMayBeWrong(t *testing.T) {
	for i, name := range []string{"inputs", "choices", "requests", "events", "variables", "models"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			var whole any
			if err := json.Unmarshal(exportsOf(t, archive)[0].Data, &whole); err != nil {
				t.Fatal(err)
			}
			wrong := []any{nil, "", "{{", -1e300, []any{nil}, map[string]any{}, "${HOME} {{x}} `\"\x00", true, strings.Repeat("long ", 4000)}
			tried := i
			visit(whole, func(replace func(any)) {
				if tried++; tried%everyNth != 0 {
					return
				}
				replace(wrong[tried/everyNth%len(wrong)])
				data, _ := json.Marshal(whole)
				if _, err := run(importer.File{Name: "bot.json", Data: data}); err != nil && !isAboutTheExport(err) {
					t.Errorf("%v\n%s", err, data)
				}
			})
		})
	}
}

// everyNth field is tried, to keep the test short.
const everyNth = 7

func isAboutTheExport(err error) bool {
	return strings.HasPrefix(err.Error(), "bot.json:") && !strings.Contains(err.Error(), "accepted")
}

// visit offers each value for replacement, and then puts it back.
func visit(value any, try func(replace func(any))) {
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			old := v[key]
			try(func(other any) { v[key] = other })
			v[key] = old
			visit(old, try)
		}
	case []any:
		for i, old := range v {
			try(func(other any) { v[i] = other })
			v[i] = old
			visit(old, try)
		}
	}
}

func TestOtherJSONIsRefused(t *testing.T) {
	for _, text := range []string{`{"groups": [{"name": "a"}], "edges": []}`, `{"typebot": "on"}`, `{"typebot": {"enabled": true}}`} {
		if _, err := run(importer.File{Name: "x.json", Data: []byte(text)}); err == nil || err.Error() != "x.json: not an export of Typebot" {
			t.Errorf("%s: %v", text, err)
		}
	}
}
