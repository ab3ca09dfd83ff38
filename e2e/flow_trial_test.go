//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

// trialFlow has a block for each thing that a made-up customer can do.
const trialFlow = `{"start": "menu", "variables": {"order": 0, "found": null, "paid": null, "cep": ""}, "blocks": {
	"menu": {"actions": [{"send": {"text": "Hi {{ contact.name }}", "buttons": ["Track", "Pay", "Talk", "Ask"]}}], "input": {"type": "choice", "timeout": "10m", "onTimeout": "nudge"},
		"next": "{{ lower(input.choice) }}"},
	"nudge": {"actions": [{"send": "Still there?"}], "next": "menu"},
	"track": {"actions": [{"send": "Which order?"}], "input": {"type": "number", "save": "order"}, "next": "look"},
	"look": {"actions": [
		{"tool": {"name": "orders", "with": {"order": "order"}, "save": "found"}},
		{"contact": {"addTags": ["buyer"], "fields": {"last": "order"}}}, {"recordEvent": "tracked"},
		{"send": "It is {{ found.status }}."}], "next": "menu"},
	"pay": {"event": {"key": "pix-{{ order }}", "save": "paid"}, "next": "where"},
	"where": {"subflow": {"flow": "address", "save": {"cep": "answer"}}, "next": "thanks"},
	"thanks": {"actions": [{"send": "Got {{ paid.amount }} for {{ cep }}."}], "next": "menu"},
	"talk": {"type": "humanAttendance", "queue": "support", "next": "bye"},
	"ask": {"type": "agent", "agent": "helper", "next": "bye"},
	"bye": {"actions": [{"send": "Ended: {{ input.outcome }}."}]}}}`

const addressFlow = `{kind: Flow, name: address, start: ask, variables: {answer: ""}, blocks: {ask: {actions: [{send: "CEP?"}], input: {type: cep, save: answer}}}}`

// A trial is the console's part: it holds the steps, and takes the replicas in turn.
type trial struct {
	w        *world
	settings map[string]any
	steps    []string
}

type apiExchange struct {
	Step, Fault, Unanswered string
	Moments                 []struct {
		Message *struct {
			Text    string
			Buttons []struct{ ID, Title string }
		}
	}
}

type apiTrial struct {
	Exchanges []apiExchange
	Versions  map[string]int
	Standing  struct {
		Block, Awaits string
		Variables     map[string]any
		Contact       struct{ Tags []string }
	}
}

func (w *world) trial() *trial {
	return &trial{w: w, settings: map[string]any{"definition": json.RawMessage(trialFlow), "channelType": "whatsapp", "now": "2027-03-09T13:00:00Z", "seed": "s"}}
}

func (tr *trial) post(path string, more map[string]any) answer {
	body := map[string]any{"steps": append([]string{}, tr.steps...)}
	maps.Copy(body, tr.settings)
	maps.Copy(body, more)
	text, err := json.Marshal(body)
	tr.w.must(err)
	cores := tr.w.serving("core")
	return cores[len(tr.steps)%len(cores)].request(http.MethodPost, "/api/v1/flows/shop"+path, strings.NewReader(string(text)),
		"Authorization", "Bearer "+tr.w.apiKey(), "Content-Type", "application/json")
}

// take adds a step, which must get these texts in reply.
func (tr *trial) take(step string, more map[string]any, replies ...string) (apiTrial, apiExchange) {
	tr.w.t.Helper()
	tr.steps = append(tr.steps, step)
	live := map[string]any{"live": true}
	maps.Copy(live, more)
	played := decode[apiTrial](tr.w, tr.post("/trial", live))
	equal(tr.w.t, "the steps played", len(played.Exchanges), len(tr.steps))
	last := played.Exchanges[len(tr.steps)-1]
	tr.steps[len(tr.steps)-1] = last.Step
	var texts []string
	for _, moment := range last.Moments {
		if moment.Message != nil {
			texts = append(texts, moment.Message.Text)
		}
	}
	equal(tr.w.t, "the replies to "+step+" "+last.Fault, texts, replies)
	return played, last
}

// everything is all that the installation holds, less what asking with a key leaves.
func (w *world) everything() map[string][]string {
	w.settle()
	held := map[string][]string{}
	for _, table := range w.tables() {
		if table != "api_keys" {
			held[table] = w.query("SELECT * FROM " + table)
		}
	}
	for _, stream := range streams() {
		held[stream] = []string{w.redis().XInfoStream(w.t.Context(), stream).Val().LastGeneratedID}
	}
	return held
}

func TestATrialLeavesNoTraceAndBecomesATestThatTheCommandPasses(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, shop := newWorld(t, db, allowLoopback), startSystem(t)
		box := w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
			if len(r.Outputs()) == 0 {
				return llm.Calling("orders", arguments{"order": 9})
			}
			return llm.Calling("endAgentSession", arguments{"outcome": "done", "message": "It is **here**."})
		})
		resources := []string{addressFlow, shop.tool("orders"), "{kind: Queue, name: support}", agent("helper", "tools: [{tool: orders}]")}
		w.apply(resources...)
		w.startMany("all", "core")
		w.apiKey()
		before, tr := w.everything(), w.trial()

		_, menu := tr.take(`{"say": "oi"}`, nil, "Hi Ana")
		old := menu.Moments[1].Message.Buttons[0].ID
		tr.take(`{"advance": "10m"}`, nil, "Still there?", "Hi Ana")
		_, stale := tr.take(fmt.Sprintf(`{"tap": %q}`, old), nil, "Essa opção é de uma mensagem anterior.", "Hi Ana")
		contains(t, "a tap on the older of two like menus", stale.Step, old)
		tr.take(`{"tap": "Track"}`, nil, "Which order?")
		_, stopped := tr.take(`{"say": "7"}`, nil)
		equal(t, "the tool with no sample", stopped.Unanswered, "orders")
		tr.steps = tr.steps[:len(tr.steps)-1]
		played, _ := tr.take(stopped.Step, map[string]any{"tools": map[string]any{"orders": map[string]any{"body": `{"status": "late"}`}}}, "It is late.", "Hi Ana")
		equal(t, "the made-up contact's tags", played.Standing.Contact.Tags, []string{"buyer"})
		equal(t, "the calls that nobody allowed", shop.calls(), nil)

		tr.take(`{"tap": "Track"}`, nil, "Which order?")
		tr.take(`{"say": "8"}`, map[string]any{"tools": map[string]any{"orders": map[string]any{"real": true}}}, "It is shipped.", "Hi Ana")
		played, _ = tr.take(`{"tap": "Pay"}`, nil)
		equal(t, "what it waits for", []string{played.Standing.Block, played.Standing.Awaits}, []string{"pay", "pix-8"})
		played, _ = tr.take(`{"event": {"key": "pix-8", "data": {"amount": 9007199254740993}}}`, nil, "CEP?")
		equal(t, "the other flows", played.Versions, map[string]int{"address": 1})
		tr.take(`{"say": "01310-100"}`, nil, "Got 9007199254740993 for 01310100.", "Hi Ana")
		tr.take(`{"tap": "Talk"}`, nil)
		tr.take(`{"return": {"outcome": "resolved"}}`, nil, "Ended: resolved.")
		tr.take(`{"jump": {"block": "menu"}}`, nil, "Hi Ana")
		tr.take(`{"tap": "Ask"}`, nil)
		equal(t, "what the installation holds", w.everything(), before)
		equal(t, "the questions that nobody allowed", len(box.Requests()), 0)

		tr.take(`{"model": []}`, map[string]any{"askModel": true, "tools": map[string]any{"orders": map[string]any{"body": "here"}}}, "It is *here*.", "Ended: done.")
		saved := tr.post("/tests", map[string]any{"name": "All of it"})
		equal(t, "saving: "+saved.body, saved.status, http.StatusCreated)
		equal(t, "the one real call, through every later step", shop.calls(), []string{"/orders?order=8"})
		equal(t, "the questions, likewise", len(box.Requests()), 2)
		w.settle()
		equal(t, "what the model's cost is put down to", w.query("SELECT DISTINCT purpose FROM llm_usage"), []string{"playground"})
		w.refused(tr.post("/tests", map[string]any{"name": "All of it "}), http.StatusConflict, "test-name-taken")

		tests := list[struct{ ID, Source string }](w, "/flows/shop/tests")
		folder := t.TempDir()
		asResource := `{"kind": "Flow", "name": "shop", ` + trialFlow[1:]
		for name, text := range map[string]string{"bot.yaml": strings.Join(resources, "\n---\n"), "shop.json": asResource, "shop.test.yaml": tests[0].Source} {
			w.must(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
		contains(t, "flow test", w.flowai("flow", "test", "--strict", folder), "ok    All of it", "1 passed")

		type result struct {
			Step          int
			Block         string
			Expected, Got []string
		}
		run := func(definition string) []result {
			return decode[struct{ Results []result }](w, w.apiSend(http.MethodPost, "/flows/shop/tests/run", `{"definition": `+definition+`}`)).Results
		}
		equal(t, "the test, unchanged", run(trialFlow), []result{{}})
		equal(t, "the test, with a change", run(strings.Replace(trialFlow, "Which order?", "Number?", 1)), []result{{4, "track", []string{"Which order?"}, []string{"Number?"}}})
		equal(t, "deleting it", w.api(http.MethodDelete, "/flows/shop/tests/"+tests[0].ID).status, http.StatusNoContent)
		equal(t, "the tests left", run(trialFlow), nil)
	})
}

func TestATrialFitsItsChannelChoosesDraftsAndRefusesWhatItCannotPlay(t *testing.T) {
	w := newWorld(t, sqlite)
	w.apply(addressFlow)
	w.start("core")
	draft := `{"definition": {"start": "a", "variables": {"answer": ""}, "blocks": {"a": {"actions": [{"send": "%s"}], "input": {}}}}}`
	decode[struct{}](w, w.apiSend(http.MethodPut, "/flows/address/draft", fmt.Sprintf(draft, "Postcode?")))
	const toSubflow = `{"jump": {"block": "where"}}`
	w.trial().take(toSubflow, nil, "CEP?")
	played, _ := w.trial().take(toSubflow, map[string]any{"drafts": true}, "Postcode?")
	equal(t, "the versions", played.Versions, map[string]int{"address": 0})

	// Tests go with a flow that was never published, and outlast the draft of one that was.
	decode[struct{}](w, w.apiSend(http.MethodPut, "/flows/new/draft", fmt.Sprintf(draft, "New")))
	for _, flow := range []string{"address", "new"} {
		saved := w.apiSend(http.MethodPost, "/flows/"+flow+"/tests", `{"name": "Hi", "channelType": "webchat", "now": "2027-03-09T13:00:00Z", "steps": ["{\"say\": \"oi\"}"]}`)
		equal(t, "saving: "+saved.body, saved.status, http.StatusCreated)
		decode[struct{}](w, w.api(http.MethodDelete, "/flows/"+flow+"/draft"))
	}
	equal(t, "the flows that have tests", w.query("SELECT flow FROM flow_tests"), []string{"address"})

	long := json.RawMessage(`{"start": "a", "blocks": {"a": {"actions": [{"send": "{{ repeat('a', 1500) }}"}]}}}`)
	a := func(n int) string { return strings.Repeat("a", n) }
	w.trial().take(`{"say": "oi"}`, map[string]any{"definition": long}, a(1500))
	w.trial().take(`{"say": "oi"}`, map[string]any{"definition": long, "channelType": "instagram"}, a(1000), a(500))

	for step, fault := range map[string]string{
		`{"jump": {"block": "ask"}}`: `there is no agent "helper"`, `{"jump": {"block": "look"}}`: `there is no tool "orders"`,
		`{"tap": "Nothing"}`: "no message has had the option", `{"return": {}}`: "has not been handed off",
	} {
		_, last := w.trial().take(step, nil)
		contains(t, "the fault of "+step, last.Fault, fault)
	}
	for cause, more := range map[string]map[string]any{
		"flow-has-errors": {"definition": json.RawMessage(`{"start": "nowhere", "blocks": {}}`)},
		"unknown field":   {"steps": []string{`{"shout": "oi"}`}},
		"not valid JSON":  {"steps": []string{`say`}},
		"a step needs":    {"steps": []string{`null`}},
		"length <= 200":   {"steps": slices.Repeat([]string{`{"say": "oi"}`}, 201)},
	} {
		refusal := w.trial().post("/trial", more)
		equal(t, "the status for "+cause, refusal.status, http.StatusUnprocessableEntity)
		contains(t, "the refusal", refusal.body, cause)
	}
}
