package resource_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/resource"
)

// demoDocuments has a resource of nearly every kind.
func demoDocuments(f *testing.F) (documents []string) {
	paths, _ := filepath.Glob("../../configs/demo/*.yaml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if !resource.IsTestFile(path) {
			documents = append(documents, strings.Split(string(text), "\n---\n")...)
		}
	}
	if len(documents) == 0 {
		f.Fatal("the demo has no resources")
	}
	return documents
}

func anyEnv(string) (string, bool) { return "value", true }

// FuzzLoad holds that a file is refused or else loads, and that what loads survives export and storage.
func FuzzLoad(f *testing.F) {
	for _, seed := range append(demoDocuments(f), bothYAML, "a: &a [1, {b: *a}]\n<<: *a\n? x\n: !!str y\n", "- - {a, b: [}\n", "%YAML 1.2\n---\n...\n") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "a.yaml", text) })
}

// FuzzLoadJSON puts any value in any field of any kind.
func FuzzLoadJSON(f *testing.F) {
	var seeds []string
	for _, text := range demoDocuments(f) {
		documents, err := resource.LoadFile("a.yaml", strings.NewReader(text), anyEnv)
		if err != nil {
			f.Fatal(err)
		}
		spec, _, _ := resource.Encode(documents[0].Resource)
		seeds = append(seeds, `{"kind":"`+documents[0].Resource.Ref().Kind+`",`+string(spec[1:]))
	}
	fuzztest.AddEdits(f, seeds...)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		checkLoad(t, "a.json", string(fuzztest.Edit(document, place, value)))
	})
}

func checkLoad(t *testing.T, name, text string) {
	var documents []resource.Document
	var err error
	fuzztest.Bounded(t, 32, len(text), func() { documents, err = resource.LoadFile(name, strings.NewReader(text), anyEnv) })
	if (err == nil) == (len(documents) == 0) {
		t.Fatalf("got %d documents and error %v; want one or the other", len(documents), err)
	}
	if err != nil && !strings.HasPrefix(err.Error(), name+":") {
		t.Fatalf("the error names no file: %v", err)
	}
	for _, d := range documents {
		spec, secrets, err := resource.Encode(d.Resource)
		if err != nil || !json.Valid(spec) {
			t.Fatalf("%s\ncannot be stored: %v", text, err)
		}
		stored, err := resource.Decode(d.Resource.Ref().Kind, spec, secrets)
		if err != nil {
			t.Fatalf("%s\nis stored as %s, which cannot be read: %v", text, spec, err)
		}
		exported := export(t, []resource.Resource{stored})
		again, err := resource.LoadFile("b.yaml", strings.NewReader(exported), nil)
		if err != nil {
			t.Fatalf("%s\nis exported as\n%s\nwhich is refused: %v", text, exported, err)
		}
		if respec, _, _ := resource.Encode(again[0].Resource); string(respec) != string(spec) {
			t.Fatalf("an export changes\n%s to\n%s", spec, respec)
		}
	}
}

// FuzzFlowYAML holds that the studio's text view shows any draft that it took, and takes back what it showed.
func FuzzFlowYAML(f *testing.F) {
	f.Add(flowYAML)
	f.Add("# about\nstart: a # here\nblocks:\n  # first\n  a: &a {next: b, actions: [{set: {n: 1.5}}]}\n  b:\n    <<: *a\n    note: >-\n      long\n")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := resource.ReadFlowYAML("hello", text)
		if err != nil {
			return
		}
		spec, _, err := resource.Encode(d.Resource)
		if err != nil {
			t.Fatal(err)
		}
		shown, err := resource.WriteFlowYAML("hello", spec)
		if err != nil {
			t.Fatalf("%s cannot be shown: %v", spec, err)
		}
		if d, err = resource.ReadFlowYAML("hello", shown); err != nil {
			t.Fatalf("%s\nis shown as\n%s\nwhich is refused: %v", text, shown, err)
		}
		if respec, _, _ := resource.Encode(d.Resource); string(respec) != string(spec) {
			t.Fatalf("showing it changes\n%s to\n%s", spec, respec)
		}
	})
}
