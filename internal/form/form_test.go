package form_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/form"
)

const clinic = `
sensitive: [cpf, card]
errorMessage: Oops
before:
  - {when: token == "old", refuse: "Token {{ token }} expired"}
init:
  - tool: {name: days, save: days}
  - show: {screen: DAY, data: {days: 'map(days, ({id: #, title: formatDate(#)}))', fixed: [a], shop: channel.name}}
back:
  DAY: [{show: {screen: DAY, data: {again: true}}}]
screens:
  DAY:
    - {when: data.day < dateOf(now), error: "{{ data.day }} has passed"}
    - tool: {name: down, optional: true, save: extra}
    - show: {screen: WHO, data: {extra: extra}}
  DOWN: [{tool: {name: down, errorMessage: Closed}}, {finish: {}}]
  COSTLY: [{show: {screen: X, data: {n: 'count(1..1000, count(1..1000, true) > 0)'}}}]
  WHO:
    - set: {digits: 'replace(data.cpf, ".", "")'}
    - tool: {name: patient, with: {id: digits, day: data.day}, save: patient}
    - finish: {params: {who: patient, last: 'digits[-2:]'}}
      deferred:
        - tool: {name: book, with: {id: digits}}
        - {when: "false", recordEvent: {name: never}}
        - recordEvent: {name: booked, properties: {id: digits, day: data.day}}
        - event: {key: "booked/{{ token }}", data: {id: digits}}
  BLANK: [{finish: {}, deferred: [{event: {key: "{{ data.missing }}"}}]}]`

func definition(t *testing.T, source string) (d form.Definition) {
	t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(source))
	if err := errors.Join(err, json.Unmarshal(encoded, &d)); err != nil {
		t.Fatal(err)
	}
	return d
}

func ask(t *testing.T, source, request string) (answer form.Answer, calls []event.FormCall) {
	t.Helper()
	endpoint, problems := form.Compile(definition(t, source))
	var r form.Request
	if err := json.Unmarshal([]byte(request), &r); err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	env := flow.Env{Now: time.Date(2027, 3, 9, 15, 0, 0, 0, time.UTC), Channel: flow.Channel{Name: "main"}}
	return endpoint.Answer(r, env, func(call event.FormCall) flow.ToolResult {
		calls = append(calls, call)
		return map[string]flow.ToolResult{
			"days":    {Body: []any{"2027-03-10"}},
			"down":    {Error: "HTTP 503", Body: "busy"},
			"patient": {Body: map[string]any{"name": "Ana", "card": 4111, "note": "id 52998224725"}},
		}[call.Name]
	}), calls
}

func TestEveryRequestGetsMetasPrescribedAnswer(t *testing.T) {
	submit := func(screen, data string) string {
		return `{"action":"data_exchange","flow_token":"t","screen":"` + screen + `","data":` + data + `}`
	}
	oops := func(screen string) string { return `{"data":{"error_message":"Oops"},"screen":"` + screen + `"}` }
	for name, c := range map[string]struct {
		request, body, cause string
		status               int
	}{
		"ping, before any step":      {`{"action":"ping","flow_token":"old"}`, `{"data":{"status":"active"}}`, "", 200},
		"an error, before routing":   {submit("WHO", `{"error":"bad"}`), `{"data":{"acknowledged":true}}`, "could not use", 200},
		"an error by its key":        {`{"action":"INIT","flow_token":"old","data":{"error_key":"k"}}`, `{"data":{"acknowledged":true}}`, "could not use", 200},
		"init":                       {`{"action":"INIT","data":null}`, `{"data":{"days":[{"id":"2027-03-10","title":"10/03/2027"}],"fixed":["a"],"shop":"main"},"screen":"DAY"}`, "", 200},
		"a stale token":              {`{"action":"INIT","flow_token":"old"}`, `{"error_msg":"Token old expired"}`, "", 427},
		"back":                       {`{"action":"BACK","screen":"DAY"}`, `{"data":{"again":true},"screen":"DAY"}`, "", 200},
		"back without steps":         {`{"action":"BACK","screen":"WHO"}`, `{"data":{},"screen":"WHO"}`, "", 200},
		"typed braces stay text":     {submit("DAY", `{"day":"1 {{ token }}"}`), `{"data":{"error_message":"1 {{ token }} has passed"},"screen":"DAY"}`, "", 200},
		"an optional tool fails":     {submit("DAY", `{"day":"2027-03-10","error":""}`), `{"data":{"extra":null},"screen":"WHO"}`, "", 200},
		"a tool fails":               {submit("DOWN", `{}`), `{"data":{"error_message":"Closed"},"screen":"DOWN"}`, "screens.DOWN.0: tool down: HTTP 503", 200},
		"an expression fails":        {submit("DAY", `{"day":7}`), oops("DAY"), "screens.DAY.0", 200},
		"an expression costs a lot":  {submit("COSTLY", `{}`), oops("COSTLY"), "costs more than the limit", 200},
		"a deferred action is wrong": {submit("BLANK", `{}`), oops("BLANK"), "deferred.0: a name or key", 200},
		"an unknown screen":          {submit("NEW", `{}`), oops("NEW"), "no steps", 200},
		"an unknown action":          {`{"action":"dance"}`, oops("DAY"), "the action is not", 200},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := ask(t, clinic, c.request)
			if got.Status != c.status || string(got.Body) != c.body || len(got.Deferred) > 0 {
				t.Errorf("got %d %s, deferring %v; want %d %s", got.Status, got.Body, got.Deferred, c.status, c.body)
			}
			if !strings.Contains(got.Log.Error, c.cause) || c.cause == "" && got.Log.Error != "" {
				t.Errorf("the logged cause is %q; want %q", got.Log.Error, c.cause)
			}
		})
	}
}

func TestAFailureWithNoScreenToShowItOnHasNoBody(t *testing.T) {
	got, _ := ask(t, `screens: {A: [{finish: {}}]}`, `{"action":"INIT"}`)
	if got.Status != 500 || got.Body != nil || got.Log.Error == "" {
		t.Errorf("got %+v", got)
	}
}

func TestSensitiveValuesAndWhatIsMadeOfThemReachOnlyTheirUsers(t *testing.T) {
	got, calls := ask(t, clinic, `{"action":"data_exchange","screen":"WHO","flow_token":"t","data":{"cpf":"529.982.24725","day":"2027-03-10"}}`)
	finish := func(params string) string {
		return `{"data":{"extension_message_response":{"params":{"flow_token":"t",` + params + `}}},"screen":"SUCCESS"}`
	}
	if len(calls) != 1 || len(got.Deferred) != 3 {
		t.Fatalf("called %v, and logged %+v", calls, got.Log)
	}
	deferred := got.Deferred
	for _, pair := range [][2]string{
		{string(got.Body), finish(`"last":"25","who":{"card":4111,"name":"Ana","note":"id 52998224725"}`)},
		{string(got.Log.Response), finish(`"last":"***","who":{"card":"***","name":"Ana","note":"***"}`)},
		{string(got.Log.Data), `{"cpf":"***","day":"2027-03-10"}`},
		{string(calls[0].Arguments), `{"day":"2027-03-10","id":"52998224725"}`},
		{strings.Join(calls[0].Sensitive, " "), "529.982.24725 52998224725"},
		{string(deferred[0].Tool.Arguments), `{"id":"52998224725"}`},
		{string(deferred[1].Record.Properties), `{"day":"2027-03-10","id":"***"}`},
		{deferred[2].Event.Key + string(deferred[2].Event.Data), `booked/t{"id":"52998224725"}`},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got  %s\nwant %s", pair[0], pair[1])
		}
	}
}

func TestFaultsAreFoundBeforeAnyRequest(t *testing.T) {
	for source, want := range map[string]string{
		`locale: en`: "screens: give init",
		`init: [{when: token == "a", finish: {}}]`:                         "init: end with a show",
		`init: [{finish: {}}, {set: {a: 1}}]`:                              "init.1: this is never reached",
		`init: [{finish: {}, refuse: gone}]`:                               "init.0: a step has exactly one",
		`init: [{set: {data: 1}}, {finish: {}}]`:                           `init.0.set.data: "data" cannot name`,
		`init: [{tool: {name: t, save: now}}, {finish: {}}]`:               `init.0.tool.save: "now" cannot name`,
		`init: [{set: {a: 1}, deferred: [{tool: {name: t}}]}, {error: x}]`: "init.0.deferred: only a step that answers",
		`init: [{finish: {}, deferred: [{when: "true"}]}]`:                 "init.0.deferred.0: a deferred action has exactly one",
		`init: [{finish: {params: {flow_token: token}}}]`:                  "init.0.finish.params.flow_token: is always",
		`init: [{show: {screen: SUCCESS}}]`:                                "init.0.show.screen: must be the id",
		`screens: {A: [{show: {screen: B, data: {a: typo}}}]}`:             "screens.A.0.show.data.a: `typo`: unknown variable",
		`init: [{error: "Hi {{ contact.name }}"}]`:                         "init.0.error: contact exists only in a flow",
		`{timezone: Mars, init: [{finish: {}}]}`:                           "timezone: there is no time zone",
	} {
		_, problems := form.Compile(definition(t, source))
		if len(problems) != 1 || !strings.HasPrefix(strings.Join(problems[0].Path, ".")+": "+problems[0].Message, want) {
			t.Errorf("%s\ngot  %v\nwant %s", source, problems, want)
		}
	}
}
