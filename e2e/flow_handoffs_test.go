//go:build unix

package e2e

import "testing"

func TestAFlowThatLoopsOrFailsIsFrozenUntilItIsReset(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: route
variables: {spins: 0}
blocks:
  route:
    outputConditions: [{when: input.text == "loop", next: spin}]
    next: double
  spin:
    actions: [{set: {spins: spins + 1}}]
    outputConditions: [{when: spins > 0, next: spin}]
  double:
    actions: [{send: computing}, {send: "twice is {{ 2 * int(input.text) }}"}]`)
	w.start("all")
	for n, c := range []struct{ text, cause string }{{"loop", "spin"}, {"eleven", "int(input.text)"}} {
		ana := w.customer(n)
		ana.say(c.text)
		session := ana.session()
		equal(t, "the mode", session.Mode, "human")
		equal(t, "frozenByError", session.FrozenByError, true)
		contains(t, "the cause", session.Error, c.cause)
		ticket := ana.ticket("waiting")
		equal(t, "the ticket", []string{ticket.OpenReason, ticket.Cause}, []string{"error", session.Error})
		w.customer(10+n).hears("4", "computing", "twice is 8")

		// A message that comes meanwhile goes to the ticket.
		ana.say("3")
		w.settle()
		ana.expect()
		ana.steer("reset", "")
		equal(t, "why the ticket closed", ana.ticket("closed").CloseReason, "reset")
		ana.hears("5", "computing", "twice is 10")
		equal(t, "the session after the reset", ana.session(), apiSession{Mode: "flow"})
		ana.expectStored("in", c.text+": received", "3: received", "5: received")
	}
	w.expectNoDeadLetters()
	equal(t, "the turns that failed", w.count("flow_turns WHERE error <> ''"), 2)
}

func TestAFlowGoesOnWhenAnAgentAndThenAPersonHaveEnded(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(`
kind: Flow
name: bot
start: ai
blocks:
  ai: {type: agent, agent: helper, next: between}
  between:
    actions: [{send: "agent: {{ input.outcome }}"}]
    next: person
  person: {type: humanAttendance, queue: support, next: bye}
  bye:
    actions: [{send: "person: {{ input.outcome }} {{ input.tags[0] }} {{ input.values.order }}"}]`, queue("support", ""), agent("helper", "quiet: 1m"))
	w.start("all")
	ana := w.customer(1)
	ana.asks("help", "active")
	equal(t, "the session", ana.session(), apiSession{Mode: "agent", Flow: "bot", Version: 1, Block: "ai", Waiting: "agent"})

	ana.steer("return", `{"outcome": "escalate"}`)
	ana.expect("agent: escalate")
	equal(t, "the ticket's queue", ana.ticket("waiting").Queue, "support")
	equal(t, "the mode", ana.session().Mode, "human")

	ana.steer("return", `{"outcome": "solved", "tags": ["refund"], "values": {"order": 42}}`)
	ana.expect("agent: escalate", "person: solved refund 42")
	equal(t, "the session at the end", ana.session(), apiSession{Mode: "flow"})
	w.expectNoDeadLetters()
	equal(t, "the turns", w.query("SELECT kind FROM flow_turns ORDER BY created_at"), []string{"userInput", "agentSessionEnded", "humanSessionEnded"})
}
