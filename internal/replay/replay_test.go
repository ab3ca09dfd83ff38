package replay_test

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// A draft is the published flow with each even text replaced by the next.
type drafts map[string][]string

func TestVerdicts(t *testing.T) {
	const (
		menu   = `a: {actions: [{send: {text: Hi, buttons: [{id: y, title: Go}, Stop]}}], input: {type: choice}, next: b}, b: {actions: [{send: Bye}]}`
		asking = `a: {actions: [{send: Hi}], input: {timeout: 10m, onTimeout: c}, next: b}, b: {actions: [{send: Bye}]}, c: {actions: [{send: Hello?}], next: a}`
		call   = `a: {actions: [{send: Wait}, {tool: {name: t, with: {n: 1}, save: x}}, {send: "Got {{ len(x) }}"}]}`
		plain  = `a: {actions: [{send: Hi}], input: {}, next: b}, b: {actions: [{send: Bye}]}`
	)
	for name, c := range map[string]struct {
		// older, if any, is the version that it ran on.
		older, published, response string
		steps                      []string
		damage                     func(*history)
		// want has the verdict on each draft.
		want drafts
	}{
		"what a customer cannot see is no difference": {published: menu, steps: []string{"oi", "tap Go"}, want: drafts{
			"same": {"next: b", "next: z", "b: {", "z: {", "id: y", "id: other", "a: {actions: [", `a: {actions: [{script: {source: "return 1", save: x}}, `},
		}},
		"the block to blame": {published: menu, steps: []string{"oi", "tap Go"}, want: drafts{
			"1 a: [Hi [Go] [Stop]] → [Hi [Go] [Halt]]":                            {"Stop", "Halt"},
			"2 b: [Bye (end)] → [Ciao (end)]":                                     {"Bye", "Ciao"},
			"2 a: [Bye (end)] → [First Bye (end)] n":                              {"next: b", "next: n", "b: {", "n: {actions: [{send: First}], next: b}, b: {"},
			"2 b: [Bye (end)] → [Bye]":                                            {"Bye}]", "Bye}], input: {}"},
			"2 b: [Bye (end)] → [Bye (record e) (end)]":                           {"Bye}", "Bye}, {recordEvent: e}"},
			"2 b: [Bye (end)] → [Bye (contact +t) (end)]":                         {"Bye}", "Bye}, {contact: {addTags: [t]}}"},
			"2 b: [Bye (end)] → [Bye (queue q (+2))]":                             {"Bye}]", "Bye}], type: humanAttendance, queue: q, priority: 2"},
			`2 b: [{"text":"Bye"} (end)] → [{"text":"Bye","pauseMs":1000} (end)]`: {"Bye", "{text: Bye, pause: 1s}"},
		}},
		"a timer that changes nothing for this customer": {published: asking, steps: []string{"oi", "after 3m", "ok"}, want: drafts{
			"same": {"10m", "4m"}, "1 a: [] → [Hello? Hi]": {"10m", "2m"},
		}},
		"a timer that fired": {published: asking, steps: []string{"oi", "after 25m", "ok"}, want: drafts{
			"same": nil, "2 a: [Hello? Hi] → []": {"10m", "1h"}, "1 a: [] → [Hello? Hi]": {"10m", "9m"},
		}},
		"a new timer, for a customer who left": {published: plain, steps: []string{"oi", "after 1h"}, want: drafts{
			"1 a: [] → [Bye (end)]": {"input: {}", "input: {timeout: 30m, onTimeout: b}"}, "same": {"input: {}", "input: {timeout: 2h, onTimeout: b}"},
		}},
		"a new timer, after a reset": {published: plain, steps: []string{"oi", "reset", "after 1h"}, want: drafts{"same": {"input: {}", "input: {timeout: 30m}"}}},
		"a new timer, while a person had taken over": {published: plain, steps: []string{"oi", "after 1h", "return {}", "ok"}, want: drafts{
			"same": nil, "1 unknownSilence": {"input: {}", "input: {timeout: 30m}"},
		}},
		"a tool": {published: call, response: "abc", steps: []string{"oi"}, want: drafts{
			"same": nil, "1 newCall a": {"n: 1", "n: 2"},
			`1 a: [Wait (call t {"n":1}) Got 3 (end)] → [Wait (call t {"n":1}) Got abc (end)]`: {"len(x)", "x"},
			`1 a: [Wait (call t {"n":1}) Got 3 (end)] → [Hold on (call t {"n":2})]`:            {"Wait", "Hold on", "n: 1", "n: 2"},
		}},
		"a cut answer": {published: call, response: strings.Repeat("a", 5000), steps: []string{"oi"}, want: drafts{
			"1 cutAnswer": {"Got", "Took"}, `1 a: [Wait (call t {"n":1})] → [Hold on (call t {"n":1})]`: {"Wait", "Hold on"},
		}},
		"a sensitive variable that is only emptied": {published: `a: {actions: [{set: {pin: "''"}}, {set: {pin: null}}, {send: Hi}]}`, steps: []string{"oi"}, want: drafts{"same": nil}},
		"a masked answer": {published: call, response: "key ***", steps: []string{"oi"}, want: drafts{"1 sensitive": nil}},
		"what was not asked then": {published: plain, steps: []string{"oi", "ok"}, want: drafts{
			"2 unknownProfile": {"Bye", `"Bye{{ 'x' in contact.tags ? '!' : '' }}"`}, "2 unknownQueue": {"Bye", `"{{ queueWaiting('q') }}"`},
			"2 b: [Bye (end)] → [Ana (end)]": {"Bye", `"{{ contact.name }}"`}, "2 slowScript b": {"send: Bye", `script: {source: "for (;;) {}"}`},
		}},
		"what was": {published: `a: {actions: [{send: "{{ contact.tags[0] }} {{ queueOnline('q')[0] }}"}]}`, steps: []string{"oi"}, want: drafts{
			"1 a: [vip Bia (end)] → [vip, Bia (end)]": {"}} {{", "}}, {{"},
		}},
		"an older version with other words": {older: strings.NewReplacer("Hi", "Yo", "Go", "On").Replace(menu), published: menu, steps: []string{"oi", "tap On"}, want: drafts{
			"same": nil, "2 b: [Bye (end)] → [Ciao (end)]": {"Bye", "Ciao"},
		}},
		"an older version with other questions": {older: plain, published: `a: {next: z}, z: {actions: [{send: Name?}], input: {}, next: b}, b: {actions: [{send: Bye}]}`,
			steps: []string{"oi", "ok"}, want: drafts{"1 outdated": {"Bye", "Ciao"}, "1 z: [Name?] → [Who?]": {"Name", "Who"}}},
		"an older version with no tool": {older: plain, published: call, steps: []string{"oi"}, want: drafts{"1 outdated": nil}},
		"a pruned start":                {published: plain, steps: []string{"oi", "ok"}, damage: func(h *history) { h.rows = h.rows[1:] }, want: drafts{"1 pruned": {"Bye", "Ciao"}}},
		"a message past its retention": {published: plain, steps: []string{"oi", "ok"}, damage: func(h *history) { h.rows[1].Content = "" }, want: drafts{
			"2 erased": {"Bye", "Ciao"}, "1 a: [Hi] → [Yo]": {"Hi", "Yo"},
		}},
		"a version that no longer does what it did": {published: plain, steps: []string{"oi"}, want: drafts{"1 irreproducible": nil},
			damage: func(h *history) { h.versions[0] = compile(h.t, strings.Replace(plain, "Hi", "Closed", 1)) }},
		"a script that ran out of time then, and does not now": {published: `a: {actions: [{script: {source: "for (;;) {}"}}]}`, steps: []string{"oi"},
			damage: func(h *history) { h.versions[0] = compile(h.t, plain) }, want: drafts{"1 slowScript": {"for (;;) {}", "return 1"}}},
		"no end": {published: `a: {input: {}, next: a}`, steps: slices.Repeat([]string{"oi"}, 205), want: drafts{"201 tooLong": nil}},
	} {
		t.Run(name, func(t *testing.T) {
			h := &history{t: t, now: time.Date(2027, 3, 9, 13, 0, 0, 0, time.UTC), response: c.response}
			for _, version := range []string{c.older, c.published} {
				if version != "" {
					if h.versions = append(h.versions, compile(t, version)); len(h.versions) == 1 {
						h.live(c.steps...)
					}
				}
			}
			if c.damage != nil {
				c.damage(h)
			}
			for want, changes := range c.want {
				if got := h.verdict(strings.NewReplacer(changes...).Replace(c.published)); got != want {
					t.Errorf("with %q:\n got %s\nwant %s", changes, got, want)
				}
			}
		})
	}
}

func TestNoTapeHoldsASensitiveValue(t *testing.T) {
	const pin = "739104"
	for name, c := range map[string]struct {
		blocks string
		steps  []string
	}{
		"an answer, echoed later": {`a: {input: {save: pin}, next: b}, b: {event: {key: k, save: x}}`, []string{"oi", pin, `event "` + pin + `"`}},
		"an event that is saved":  {`a: {event: {key: k, save: pin}}`, []string{"oi", `event "` + pin + `"`}},
		"an event that is copied": {`a: {event: {key: k}, leavingActions: [{set: {pin: input.data.n}}]}`, []string{"oi", `event {"n": "` + pin + `"}`}},
		"what a person collected": {`a: {type: humanAttendance}`, []string{"oi", `return {"pin": "` + pin + `"}`}},
		"what an agent collected": {`a: {type: agent, agent: g}`, []string{"oi", `agent {"pin": "` + pin + `"}`, "return {}"}},
		"a tool's answer":         {`a: {input: {}, leavingActions: [{tool: {name: t, save: pin}}]}`, []string{"oi", "go"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := &history{t: t, now: time.Date(2027, 3, 9, 13, 0, 0, 0, time.UTC), response: pin}
			h.versions = append(h.versions, compile(t, c.blocks))
			h.live(c.steps...)
			for _, row := range h.rows {
				if strings.Contains(row.Tape, pin) {
					t.Errorf("turn %d has it: %s", row.Number, row.Tape)
				}
			}
			if got := h.verdict(c.blocks); got != "2 sensitive" {
				t.Errorf("the verdict is %s", got)
			}
		})
	}
}
