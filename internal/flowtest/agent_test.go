package flowtest_test

import (
	"strings"
	"testing"
)

func TestAgentsRunOnScriptedAnswers(t *testing.T) {
	got := printed(t, files{"agents.yaml": fixture(t, "agents.yaml"), "agents.test.yaml": fixture(t, "agents.test.yaml")}, ".")
	if strings.Count(got, "ok    ") != 6 || strings.Contains(got, "FAIL") {
		t.Error(got)
	}
}

func TestEveryMistakeAboutAnAgentIsReportedAtItsLine(t *testing.T) {
	agents := fixture(t, "agents.yaml")
	for step, want := range map[string]string{
		"model: [Oi]":                          "model: the agent has no message to answer",
		"{return: {}, model: [Oi]}":            "model: the conversation is not with an agent",
		"{say: a, model: [Oi, Oi]}":            "model: the turn ended after 1 of the 2 answers",
		"{say: a, model: [{call: ordres}]}":    "model: the agent front asks the model again, and no answer is left\n      what happened:\n        > a\n        ~ the message goes to front, not to the flow\n        ~ agent front calls ordres {}: there is no tool",
		"{say: a, model: [{call: crm__book}]}": "the agent calls crm__book, a tool of an MCP server: stub it",
		"model: [{}]":                          "model: an answer has either",
		"model: [{text: a, error: b}]":         "model: an answer has either",
		"model: [{text: a, with: {id: 1}}]":    "model: with goes with call",
		"model: [{cal: a}]":                    `steps.1.model.0: unknown field "cal"`,
		"expect: {agents: [sales]}":            "agents: - expected",
		"expect: {collected: {size: M}}":       `collected: expected size to be "M", got null`,
		"expect: {collected: {}}":              "expect: checks nothing",
		"expect: {outcome: done}":              `outcome: expected "done", got ""`,
		"expect: {note: a}":                    `note: expected one that holds "a"`,
		"expect: {fallback: a}":                `fallback: expected one that holds "a"`,
		"expect: {told: Ana}":                  `told: the model was not told "Ana"`,
		"expect: {notTold: Ana}":               "notTold: no model was asked",

		"{say: a, model: [Oi], expect: {notTold: Ana}}":        `notTold: the model was told "Ana"`,
		"{say: a, model: [{call: orders, with: {id: 1}}, Oi]}": "the agent calls the tool orders, which has no sample",
	} {
		test := "name: it\nsteps:\n  - {jump: {block: ai, variables: {cpf: '123456'}}, expect: {handoff: front}}\n  - " + step + "\n"
		got := printed(t, files{"agents.yaml": agents, "a.test.yaml": test}, ".")
		if !strings.Contains(got, "a.test.yaml:4: "+want) || strings.Contains(got, "ok    it") {
			t.Errorf("%s: want %s, got:\n%s", step, want, got)
		}
	}
}
