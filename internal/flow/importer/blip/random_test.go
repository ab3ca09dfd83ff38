package blip_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// library has the imported flows, and queues in which somebody is always online.
type library map[string]*flow.Flow

func (l library) Flow(name string, _ int) (*flow.Flow, int, error) { return l[name], 1, nil }
func (library) Hours(string) (*hours.Hours, error)                 { return nil, flow.ErrMissing }
func (library) Profile() (flow.Profile, error)                     { return flow.Profile{}, nil }
func (library) QueueOpen(string, time.Time) (bool, error)          { return true, nil }
func (library) QueueOnline(string) ([]string, error)               { return []string{"Bia"}, nil }
func (library) QueueWaiting(string) (int, error)                   { return 0, nil }

func pick[T any](dice *rand.Rand, from ...T) T { return from[dice.IntN(len(from))] }

// wander holds a random conversation with each flow but the subflows. It says the words given, and some that no author expects.
func wander(t *testing.T, result *importer.Result, dice *rand.Rand, words []string, turns int) {
	t.Helper()
	lib, called := library{}, map[string]bool{}
	for _, r := range result.Resources {
		if f, is := r.(*resource.Flow); is {
			lib[f.Name], _ = flow.Compile(f.Definition)
			for _, block := range f.Blocks {
				if block.Subflow != nil {
					called[block.Subflow.Flow] = true
				}
			}
		}
	}
	words = append(words, "", "1", `"'\`, "{{ now }}", strings.Repeat("ã", 4096))
	for _, name := range slices.Sorted(maps.Keys(lib)) {
		if called[name] {
			continue
		}
		var turn flow.Turn
		for i := range turns {
			env := flow.Env{Library: lib, Flow: name, Now: time.Unix(1_800_000_000+int64(i), 0), Seed: fmt.Sprint(i)}
			var err error
			if turn, err = flow.Run(turn.State, randomEvent(turn, dice, words), env); err != nil || turn.Failure != "" {
				t.Fatalf("%s froze: %v %s", name, err, turn.Failure)
			}
		}
	}
}

func randomEvent(last flow.Turn, dice *rand.Rand, words []string) flow.Event {
	switch {
	case last.Tool != nil:
		return flow.Event{ToolResult: pick(dice, &flow.ToolResult{Status: 200, Body: map[string]any{"a": 1}}, &flow.ToolResult{Error: "down"})}
	case last.Handoff != nil:
		return flow.Event{Returned: &flow.Returned{Outcome: pick(dice, "resolved", "left", "idle")}}
	case !last.WakeAt.IsZero() && dice.IntN(4) == 0:
		return flow.Event{Timer: true}
	case dice.IntN(10) == 0:
		return flow.Event{Input: pick(dice, &flow.Input{Type: "image", Media: &message.InboundMedia{}}, &flow.Input{Type: "sticker"})}
	}
	for _, m := range last.Messages {
		if len(m.Buttons) > 0 && dice.IntN(3) > 0 {
			button := pick(dice, m.Buttons...)
			return flow.Event{Input: &flow.Input{Type: "interactive", Text: button.Title, Choice: button.ID}}
		}
	}
	return flow.Event{Input: &flow.Input{Type: "text", Text: pick(dice, words...)}}
}

// slots lists a way to replace each value of some JSON, and its texts.
func slots(value any) (setters []func(any), texts []string) {
	visit := func(child any, set func(any)) {
		inner, innerTexts := slots(child)
		setters, texts = append(append(setters, set), inner...), append(texts, innerTexts...)
	}
	switch v := value.(type) {
	case string:
		texts = []string{v}
	case []any:
		for i := range v {
			visit(v[i], func(to any) { v[i] = to })
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			visit(v[key], func(to any) { v[key] = to })
		}
	}
	return setters, texts
}

// damage replaces some values of each export by others of any type.
func damage(t *testing.T, exports []importer.File, dice *rand.Rand, changes int) (damaged []importer.File, words []string) {
	for _, file := range exports {
		var top any
		if err := json.Unmarshal(file.Data, &top); err != nil {
			t.Fatal(err)
		}
		setters, texts := slots(top)
		for range changes {
			odd := []any{nil, true, -1.5, "", " ", "{{", "{{a}}", "}}${x}\n\t\x00\u2028'", []any{}, []any{1}, map[string]any{"{{a}}": ""}, strings.Repeat("long ", pick(dice, 60, 11000, 14000))}
			pick(dice, setters...)(pick(dice, pick(dice, odd...), any(pick(dice, texts...))))
		}
		file.Data, _ = json.Marshal(top)
		damaged, words = append(damaged, file), append(words, texts...)
	}
	return damaged, words
}

var rounds = flag.Int("rounds", 9, "how many times each fixture is damaged")

// Import itself fails unless what it made would be applied.
func TestDamagedExportsImportAndNeverFreeze(t *testing.T) {
	for _, f := range fixtures(t) {
		for round := range *rounds {
			dice := rand.New(rand.NewPCG(uint64(round), 0))
			exports, words := damage(t, f.exports, dice, round%8)
			result, err := convert(exports, f.values)
			if err != nil && !strings.Contains(err.Error(), "not an export") {
				t.Fatalf("%s, round %d: %v", f.path, round, err)
			} else if err == nil {
				wander(t, result, dice, words, 30)
			}
		}
	}
}

// largeBot has a menu of many keywords and a chain of states, each with the scripts and tracking of a production bot.
func largeBot(states, waitEvery int) []importer.File {
	type object = map[string]any
	var keywords []string
	for i := range 600 {
		keywords = append(keywords, fmt.Sprint("word", i))
	}
	flow := object{"onboarding": object{"$contentActions": []any{object{"input": object{}}}, "$conditionOutputs": []any{
		object{"stateId": "state-0", "conditions": []any{object{"comparison": "contains", "values": keywords}}},
		object{"stateId": "{{input.content}}", "conditions": []any{object{"comparison": "notEquals", "values": keywords}}},
	}}}
	for i := range states {
		script := object{"type": "ExecuteScript", "settings": object{"source": "function run(n) { return +n + 1 }", "inputVariables": "n", "outputVariable": "n"}}
		flow[fmt.Sprint("state-", i)] = object{
			"$position":              object{"top": fmt.Sprint(i/30*115, "px"), "left": fmt.Sprint(i%30*210, "px")},
			"$enteringCustomActions": []any{script, script, script, object{"type": "TrackEvent", "settings": object{"category": "{{state.previous.name}}"}}},
			"$contentActions": []any{
				object{"action": object{"type": "SendMessage", "settings": object{"type": "text/plain", "content": "{{n}}"}}},
				object{"input": object{"bypass": (i+1)%waitEvery != 0, "variable": fmt.Sprint("answer", i)}},
			},
			"$defaultOutput": object{"stateId": fmt.Sprint("state-", (i+1)%states)},
		}
	}
	data, _ := json.Marshal(flow)
	return []importer.File{{Name: "large.json", Data: data}}
}

func TestLargeBot(t *testing.T) {
	result, err := convert(largeBot(450, 10), nil)
	if err != nil {
		t.Fatal(err)
	}
	checkLayout(t, result)
	runFlowTest(t, result.YAML, []byte(`
name: by keyword
steps: [{say: `+strings.Repeat("x", 4000)+` WORD599, expect: {text: "30", block: state-9}}]
---
name: by id
steps: [{say: state-449, expect: {messages: ["3"]}}]`))
}

func TestATurnPastItsLimitsIsReported(t *testing.T) {
	result, err := convert(largeBot(40, 40), nil)
	if err != nil {
		t.Fatal(err)
	}
	if report := describeFindings(result); !strings.Contains(report, "large/onboarding (onboarding): A turn that starts here may need 120 scripts") {
		t.Error(report)
	}
}

func BenchmarkImport(b *testing.B) {
	files := largeBot(1000, 5)
	for b.Loop() {
		if _, err := convert(files, nil); err != nil {
			b.Fatal(err)
		}
	}
}
