package typebot_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/typebot"
)

func run(files ...importer.File) (*importer.Result, error) {
	return importer.Import([]importer.Format{typebot.Format()}, files, importer.Options{})
}

func mustImport(t testing.TB, files ...importer.File) *importer.Result {
	t.Helper()
	result, err := run(files...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type object = map[string]any

// expand makes an export from its short form, in YAML. There a group's or a
// variable's name is also its id, a step that is only a text is a bubble, and
// "to: GROUP" or "to: GROUP/STEP" stands for an edge. All groups are at one point.
func expand(t testing.TB, name string, short []byte) []byte {
	t.Helper()
	var bot struct {
		Version   string
		Variables []string
		Events    []any
		Groups    yaml.MapSlice
		Settings  any
	}
	if err := yaml.UnmarshalWithOptions(short, &bot, yaml.Strict()); err != nil {
		t.Fatal(err)
	}
	groups, variables := []any{}, []any{}
	for _, g := range bot.Groups {
		steps, _ := g.Value.([]any)
		for i, s := range steps {
			if text, is := s.(string); is {
				steps[i] = object{"type": "text", "content": object{"richText": []any{object{"type": "p", "children": []any{object{"text": text}}}}}}
			}
			steps[i].(object)["id"] = fmt.Sprint(g.Key, "/", i+1)
		}
		groups = append(groups, object{"id": g.Key, "title": g.Key, "graphCoordinates": object{"x": 10.4, "y": -20}, "blocks": steps})
	}
	for _, v := range bot.Variables {
		variables = append(variables, object{"id": v, "name": v})
	}
	export := object{"id": name, "name": name, "version": bot.Version, "groups": groups, "variables": variables, "settings": bot.Settings}
	if bot.Version >= "6" {
		export["events"] = append(bot.Events, object{"type": "start", "to": bot.Groups[0].Key})
	}
	export["edges"] = drawEdges(export)
	data, err := json.Marshal(export)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func drawEdges(value any) []any {
	edges := []any{}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			edges = append(edges, drawEdges(item)...)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			edges = append(edges, drawEdges(v[key])...)
		}
		if to, has := v["to"].(string); has {
			delete(v, "to")
			group, _, inside := strings.Cut(to, "/")
			target := object{"groupId": group}
			if inside {
				target["blockId"] = to
			}
			v["outgoingEdgeId"], edges = to, append(edges, object{"id": to, "to": target})
		}
	}
	return edges
}
