package blip_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/blip"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
)

var update = flag.Bool("update", false, "rewrite the reports and tools in testdata")

// fixture is an archive with exports, written as YAML to be short; the values to import
// them with; a flow test of what Blip would do; and the report and tools to expect.
type fixture struct {
	path    string
	archive *txtar.Archive
	exports []importer.File
	values  map[string]string
	test    []byte
}

func fixtures(t testing.TB) (all []fixture) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		f := fixture{path: path, values: map[string]string{}}
		if f.archive, err = txtar.ParseFile(path); err != nil {
			t.Fatal(err)
		}
		for _, file := range f.archive.Files {
			switch stem, isYAML := strings.CutSuffix(file.Name, ".yaml"); {
			case resource.IsTestFile(file.Name):
				f.test = file.Data
			case isYAML:
				data, err := yaml.YAMLToJSON(file.Data)
				if err != nil {
					t.Fatal(path, err)
				}
				f.exports = append(f.exports, importer.File{Name: stem + ".json", Data: data})
			case file.Name == "values":
				for line := range strings.FieldsSeq(string(file.Data)) {
					name, value, _ := strings.Cut(line, "=")
					f.values[name] = value
				}
			}
		}
		all = append(all, f)
	}
	return all
}

func convert(files []importer.File, values map[string]string) (*importer.Result, error) {
	return importer.Import([]importer.Format{blip.Format()}, files, importer.Options{Values: values})
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(filepath.Base(f.path), func(t *testing.T) {
			result, err := convert(f.exports, f.values)
			if err != nil {
				t.Fatal(err)
			}
			if again, _ := convert(f.exports, f.values); !bytes.Equal(again.YAML, result.YAML) {
				t.Error("a second import gave other resources")
			}
			runFlowTest(t, result.YAML, f.test)
			f.expect(t, map[string]string{"report": describeFindings(result), "tools": describeTools(t, result)})
			checkLayout(t, result)
		})
	}
}

func runFlowTest(t *testing.T, resources, test []byte) {
	t.Helper()
	folder := t.TempDir()
	for name, data := range map[string][]byte{"bot.yaml": resources, "bot.test.yaml": test} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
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

func (f fixture) expect(t *testing.T, got map[string]string) {
	t.Helper()
	for i, file := range f.archive.Files {
		text, compared := got[file.Name]
		if compared && *update {
			f.archive.Files[i].Data = []byte(text)
		} else if diff := cmp.Diff(string(file.Data), text); compared && diff != "" {
			t.Errorf("%s (-want +got):\n%s", file.Name, diff)
		}
	}
	if *update {
		if err := os.WriteFile(f.path, txtar.Format(f.archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func describeFindings(result *importer.Result) string {
	var out strings.Builder
	for _, f := range result.Findings {
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%s/%s (%s): %s %s", f.Flow, f.Block, f.Place, f.Problem, f.Advice)))
	}
	for _, wanted := range result.Wanted {
		fmt.Fprintln(&out, "wanted:", wanted.Name)
	}
	return out.String()
}

func describeTools(t *testing.T, result *importer.Result) string {
	var tools []resource.Resource
	for _, r := range result.Resources {
		if kind := r.Ref().Kind; kind == resource.KindTool || kind == resource.KindAgent {
			tools = append(tools, r)
		}
	}
	var out strings.Builder
	if err := resource.ExportWithSecrets(&out, tools); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func checkLayout(t *testing.T, result *importer.Result) {
	t.Helper()
	const width = 240
	below := func(upper, lower flow.Block) bool {
		return lower.Position.Y >= upper.Position.Y+max(260, 190+24*len(upper.OutputConditions))
	}
	for _, r := range result.Resources {
		f, is := r.(*resource.Flow)
		if !is {
			continue
		}
		for name, a := range f.Blocks {
			for other, b := range f.Blocks {
				switch p, q := a.Position, b.Position; {
				case (p == nil) != (q == nil):
					t.Fatalf("only one of %s and %s has a position", name, other)
				case p != nil && name < other && max(p.X-q.X, q.X-p.X) < width && !below(a, b) && !below(b, a):
					t.Errorf("%s and %s overlap", name, other)
				}
			}
		}
	}
}

func TestOtherJSONIsRefused(t *testing.T) {
	for _, text := range []string{`{}`, `{"flow": {}}`, `{"states": [{"name": "Bahia"}]}`, `{"a": {"id": "a"}}`} {
		if _, err := convert([]importer.File{{Name: "x.json", Data: []byte(text)}}, nil); err == nil || !strings.Contains(err.Error(), "not an export") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
