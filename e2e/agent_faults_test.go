//go:build unix

package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

func TestEveryLimitAndFailureEndsInOneFallbackWithItsReason(t *testing.T) {
	w, shop := newWorld(t, sqlite, allowLoopback, "FLOWAI_LLM_SUMMARIES=false"), startSystem(t)
	var throttled atomic.Bool
	w.withModel(func(ctx context.Context, r llm.Request) llm.Reply {
		switch name, _, _ := strings.Cut(strings.TrimPrefix(r.Instructions, "You are "), "."); name {
		case "looping":
			return llm.Calling("orders", arguments{"order": 7})
		case "ping", "pong":
			return llm.Calling("handToAgent", arguments{"agent": map[string]string{"ping": "pong", "pong": "ping"}[name]})
		case "slow":
			<-ctx.Done()
		case "refusing":
			return llm.Reply{Refusal: "I will not."}
		case "cut":
			return llm.Reply{Text: "Half a sen", Calls: []llm.ToolCall{{Name: "orders", Arguments: `{"order": 1}`}}, Incomplete: "max_output_tokens"}
		case "broke", "spare":
			return llm.OutOfCredit()
		case "patient":
			if !throttled.Swap(true) {
				return llm.RateLimited(time.Millisecond)
			}
		}
		return llm.Reply{Text: "fine"}
	})
	_, spareURL := startModel(t, func(_ context.Context, r llm.Request) llm.Reply { return llm.Reply{Text: r.API + " " + r.Model} })
	const apology = "fallback: {message: Try later.}"
	w.runFlow(pickAgent("looping", "ping", "slow", "refusing", "cut", "broke", "spare", "patient", "dear"), shop.tool("orders"), queue("support", ""),
		fmt.Sprintf("{kind: Provider, name: other, api: chat, baseUrl: %q, apiKey: %s}", spareURL, modelKey),
		agent("looping", "tools: [{tool: orders}], limits: {steps: 4}, fallback: {message: A person will help., queue: support}"),
		agent("ping", "agents: [pong], "+apology), agent("pong", "agents: [ping]"),
		agent("slow", "limits: {time: 200ms}, "+apology), agent("refusing", ""), agent("cut", "tools: [{tool: orders}], "+apology),
		agent("broke", apology), agent("spare", "fallbackModel: {provider: other, model: small}"), agent("patient", ""),
		agent("dear", "limits: {conversationCost: 0.001}, "+apology))
	w.start("all")

	cases := []struct{ agent, reply, reason string }{
		{"patient", "fine", ""},
		{"looping", "A person will help.", "limit of 4 steps"},
		{"ping", "Try later.", "limit of 8 steps"},
		{"slow", "Try later.", "limit of 200ms"},
		{"refusing", `sorry: block "refusing", the agent gave up: the model refused to answer`, "refused"},
		{"cut", "Try later.", "cut off"},
		{"dear", "Try later.", "US$ 0.001 a day for this conversation"},
		{"spare", "chat small", ""},
		{"broke", "Try later.", "429"},
	}
	for n, c := range cases {
		ana, outcome := w.customer(n), "fellBack"
		if ana.hears(c.agent, c.reply); c.reason == "" {
			outcome = "answered"
		}
		contains(t, c.agent+"'s reason", ana.expectTurns(outcome)[0].Reason, c.reason)
	}
	w.expectNoDeadLetters()
	equal(t, "the replies", w.count("messages WHERE direction = 'out'"), len(cases))
	equal(t, "the calls", shop.calls(), []string{"/orders?order=7"})
	contains(t, "the ticket's cause", w.customer(1).ticket("waiting").Cause, "limit of 4 steps")
	w.expectOpenAlerts("llm-account/")
}

func TestReplicasShareADailyLimitThatCallsInFlightCannotPass(t *testing.T) {
	w, writing := newWorld(t, postgres), newLatch()
	box := w.withModel(func(ctx context.Context, _ llm.Request) llm.Reply {
		writing.hold(ctx)
		return llm.Reply{Text: "fine", Usage: &llm.Usage{Input: 1, Output: 1000}}
	})
	w.runFlow(agentFlow, "{kind: ModelPrice, name: mini, model: gpt-5-mini, output: 1000}",
		agent("helper", "limits: {outputTokens: 1000, dailyCost: 3.5}, fallback: {message: Try later.}"))
	w.startMany("meta-api,orchestrator,engine,core", "agent", "agent")
	for n := range 10 {
		w.customer(n).say("hello")
	}
	w.eventually("seven fallbacks", func() bool { return w.count("messages WHERE text = 'Try later.'") == 7 })
	writing.open()
	w.eventually("three answers", func() bool { return w.count("messages WHERE text = 'fine'") == 3 })
	w.expectNoDeadLetters()
	equal(t, "the calls", len(box.Requests()), 3)
	equal(t, "the bill", w.query("SELECT sum(cost_micros) FROM llm_usage"), []string{"3000000"})
	w.expectOpenAlerts("llm-budget/agent:helper")
}

func TestAKillMidTurnGivesExactlyOneAnswerOrTheFallback(t *testing.T) {
	w, shop, writing := newWorld(t, postgres, allowLoopback, shortLease), startSystem(t), newLatch()
	var asked atomic.Bool
	w.withModel(func(ctx context.Context, r llm.Request) llm.Reply {
		switch text := r.LastUserText(); {
		case text == "during a tool":
			return llm.Calling("slow", arguments{"order": 1})
		case text == "after a tool" && len(r.Outputs()) == 0:
			return llm.Calling("orders", arguments{"order": 2})
		case text == "every time" || !asked.Swap(true):
			writing.hold(ctx)
		}
		return llm.Reply{Text: "the answer"}
	})
	w.runFlow(agentFlow, shop.tool("slow"), shop.tool("orders"), agent("helper", "tools: [{tool: slow}, {tool: orders}], fallback: {message: the fallback}"))
	victim := w.startMany("meta-api,orchestrator,engine,core", "agent")[1]
	during, after, always := w.customer(1), w.customer(2), w.customer(3)
	during.say("during a tool")
	after.say("after a tool")
	always.say("every time")
	shop.slow.await(w)
	writing.await(w)
	writing.await(w)
	victim.kill()
	victim.restart()
	during.expect("the fallback")
	after.expect("the answer")
	writing.await(w)
	victim.kill()
	victim.restart()
	always.expect("the fallback")

	contains(t, "the reason", during.expectTurns("fellBack")[0].Reason, "may or may not")
	contains(t, "the reason", always.expectTurns("fellBack")[0].Reason, "twice")
	w.expectNoDeadLetters()
	equal(t, "the replies", w.count("messages WHERE direction = 'out'"), 3)
	equal(t, "the calls", len(shop.calls()), 2)
}

func TestWithNoProviderAnAgentBlockTakesItsErrorBranch(t *testing.T) {
	w := newWorld(t, sqlite)
	w.runFlow(agentFlow, agent("helper", ""))
	w.start("all")
	ana := w.customer(1)
	ana.say("hello")
	contains(t, "the reply", ana.await(1)[0].Text, "sorry", "FLOWAI_LLM_API_KEY")
	w.refused(w.admin().try(ana.ticket("closed"), "suggestion", ""), 409, "no-model")
	w.expectNoDeadLetters()
}

func TestAnAgentAnswersEachChannelInItsOwnFormattingAndWithinItsWindow(t *testing.T) {
	w := newWorld(t, sqlite).withInstagram()
	w.withModel(func(context.Context, llm.Request) llm.Reply { return llm.Reply{Text: "It is **ready**."} })
	w.runFlow(agentFlow, agent("helper", ""), igChannel(w.addAccount(gram, instagramLogin), "bot"))
	w.start("all")
	follower, late := w.follower(1), w.customer(1)
	follower.say("hello")
	follower.expect("It is ready.")

	old := sandbox.Text("hello")
	old.At = time.Now().Add(-24*time.Hour - time.Minute)
	late.send(old)
	late.expectStored("out", "It is *ready*.: failed")
	contains(t, "the reason", w.query("SELECT error FROM messages WHERE status = 'failed'")[0], "24 hours")
	late.expect()
}
