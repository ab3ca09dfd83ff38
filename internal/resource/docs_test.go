package resource_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/resource"
)

func TestExamplesInTheDocsApply(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	for _, page := range []string{"flows.md", "resources.md", "webhooks.md", "knowledge.md", "agents.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		examples := example.FindAllSubmatch(text, -1)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for _, match := range examples {
			fsys := fstest.MapFS{page + ".yaml": {Data: match[1]}}
			docs, err := resource.LoadFS(fsys, func(string) (string, bool) { return "set", true })
			if err != nil {
				t.Fatal(err)
			}
			mustResolve(t, docs, nil)
		}
	}
}

// everyFlowField has the fields and short forms that the reference's examples lack.
const everyFlowField = `
kind: Flow
name: all
start: a
expiry: 1d
variables: {v: 0}
blocks:
  a:
    actions:
      - recordEvent: seen
      - wait: 5m
      - send: {location: {latitude: -23.5, longitude: "{{ v }}"}, pause: 2s, typing: true}
      - send: {template: {name: t, language: en, header: [{name: who, text: x}], body: [one], buttons: [{}, {url: u}]}}
      - send: {text: x, form: {flowId: 12, button: Go, screen: S, data: {v: v}}}
      - send: {cards: [{title: T, link: {url: u, title: Open}}]}
      - {when: true, tool: {name: t, with: {v: 1.5}, save: v, pick: result.v}}
    input: {type: number, min: 0, max: 2.5, ignoreCommands: true}
    split: [{weight: 0, next: a}, {weight: 1, next: b}]
  b: {subflow: all, jump: all}
`

func TestFlowsFitTheSchemaAndSurviveExport(t *testing.T) {
	page, err := os.ReadFile("../../docs/flows.md")
	if err != nil {
		t.Fatal(err)
	}
	sources := []string{everyFlowField}
	for _, match := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		for document := range strings.SplitSeq(match[1], "---\n") {
			if strings.Contains(document, "kind: Flow\n") {
				sources = append(sources, document)
			}
		}
	}
	read := func(source string) resource.Resource {
		var loose any
		if err := yaml.Unmarshal([]byte(source), &loose); err != nil {
			t.Fatal(err)
		}
		docs, err := resource.LoadFS(fstest.MapFS{"a.yaml": {Data: []byte(source)}}, nil)
		if err == nil {
			err = compileSchema(t, docs[0].Resource.Ref().Kind).Validate(loose)
		}
		if err != nil {
			t.Fatalf("%v in:\n%s", err, source)
		}
		return docs[0].Resource
	}
	for _, source := range sources {
		written := read(source)
		var exported strings.Builder
		if err := resource.Export(&exported, []resource.Resource{written}); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(written, read(exported.String())); diff != "" {
			t.Errorf("%s changed:\n%s", written.Ref(), diff)
		}
	}
}
