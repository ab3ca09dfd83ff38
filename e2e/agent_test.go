//go:build unix

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

type arguments = map[string]any

func TestAnAgentCallsAToolPassesToAnotherAndEndsWithWhatItCollected(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, shop := newWorld(t, db, allowLoopback), startSystem(t)
		box := w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
			usage, outputs := &llm.Usage{Input: 1000, Cached: 400, Output: 100}, r.Outputs()
			switch text := r.LastUserText(); {
			case isSummary(r):
				return llm.Reply{Text: "Asked about order 7.", Usage: usage}
			case text == "order 7" && len(outputs) == 0:
				return llm.Reply{Reasoning: "hmm", Commentary: "Let me look.", Calls: []llm.ToolCall{{Name: "orders", Arguments: arguments{"order": "seven"}}}, Usage: usage}
			case text == "order 7" && len(outputs) == 1:
				return llm.Reply{Calls: []llm.ToolCall{{Name: "orders", Arguments: arguments{"order": 7, "customer": "somebody-else"}}}, Usage: usage}
			case text == "order 7":
				return llm.Reply{Commentary: "Now I answer.", Text: "It is **shipped**.", Usage: usage}
			case strings.HasPrefix(r.Instructions, "You are helper"):
				return llm.Calling("handToAgent", arguments{"agent": "billing"})
			case text == "invoice":
				return llm.Calling("sendButtons", arguments{"text": "By e-mail?", "options": []string{"Yes", "No"}})
			}
			return llm.Reply{Calls: []llm.ToolCall{
				{Name: "endAgentSession", Arguments: arguments{"outcome": "billed", "message": "Sent."}},
				{Name: "setVariables", Arguments: arguments{"email": "ana@mail.example"}},
			}}
		})
		w.runFlow(agentFlow, shop.tool("orders"),
			agent("helper", "agents: [billing], tools: [{tool: orders, bind: {customer: variables.customer}}]"),
			agent("billing", "buttons: true, outcomes: [billed], collect: {email: {}}"))
		w.startMany("meta-api,orchestrator,engine,core", "agent", "agent")
		ana := w.customer(1)
		ana.hears("order 7", "It is *shipped*.")
		equal(t, "the calls", shop.calls(), []string{"/orders?customer=c-42&order=7"})
		offered, _ := box.Requests()[0].Tool("orders")
		if strings.Contains(string(offered.Parameters), "customer") {
			t.Errorf("the model was shown a bound parameter: %s", offered.Parameters)
		}
		ticket := ana.ticket("active")
		equal(t, "the ticket", []string{ticket.Kind, ticket.OpenReason}, []string{"ai", "agent_block"})
		w.refused(w.admin().try(ticket, "messages", `{"text": "hi"}`), http.StatusConflict, "ticket-ai")
		equal(t, "what an attendant gets", w.attendant("Bia", 1).call(http.MethodGet, "/tickets/"+ticket.ID, "").status, http.StatusNotFound)

		ana.say("invoice")
		ana.tap(ana.await(2)[1], "Yes")
		ana.expect("It is *shipped*.", "By e-mail?", "Sent.", "agent ended: billed ana@mail.example.")
		ticket = ana.ticket("closed")
		equal(t, "how it ended", append(ticket.AgentChain, ticket.CloseReason), []string{"helper", "billing", "billed"})

		turns := ana.expectTurns("answered", "answered", "ended")
		equal(t, "the first turn's cost", turns[0].CostMicros, 3*(600*0.25+400*0.025+100*2))
		contains(t, "its record", w.turnDetail(turns[0]), "You are helper.", "Let me look.", "want integer", `"bound":["customer"]`, "shipped")
		w.eventually("the summary", func() bool { return ana.ticket("closed").Summary == "Asked about order 7." })
		w.expectNoDeadLetters()
		equal(t, "the digests", w.count("chats JOIN contacts ON contacts.id = contact_id WHERE chats.summary LIKE '%order 7.' AND contacts.summary = chats.summary"), 1)
		equal(t, "the tool's log", w.query("SELECT turn_id FROM tool_execution_log"), []string{turns[0].ID})
		equal(t, "the agent's messages in its ticket", w.count("messages WHERE author = 'agent' AND ticket_id = $1", ticket.ID), 3)
		type spending struct {
			Agent, Purpose string
			Calls          int
		}
		equal(t, "the usage", list[spending](w, "/llm-usage"), []spending{{"", "summary", 1}, {"billing", "turn", 2}, {"helper", "turn", 4}})
		if strings.Contains(w.logs(), modelKey) {
			t.Error("the log has the provider's key")
		}
	})
}

func TestABurstGetsOneReplyWhosePromptHeldAllOfItAndNoToolRunsTwice(t *testing.T) {
	w, shop, writing := newWorld(t, sqlite, allowLoopback), startSystem(t), newLatch()
	box := w.withModel(func(ctx context.Context, r llm.Request) llm.Reply {
		// This model does not notice that it has made the call already.
		if len(r.Outputs()) == 0 {
			return llm.Calling("cancel", arguments{"order": 7})
		}
		writing.hold(ctx)
		var said []string
		for _, item := range r.Of(llm.User) {
			said = append(said, item.Text)
		}
		return llm.Reply{Reasoning: "hmm", Text: strings.Join(said, " + ")}
	})
	w.runFlow(agentFlow, shop.tool("cancel"), agent("helper", "tools: [{tool: cancel}]"))
	gateway := w.start("meta-api,orchestrator,engine,core")
	ana := w.customer(1)
	ana.say("cancel", "order 7")
	ana.awaitMail(2)
	w.start("agent")
	writing.await(w)
	equal(t, "the requests for two fragments", len(box.Requests()), 2)
	gateway.accept(ana.webhook(sandbox.Text("please")))
	ana.awaitMail(2)
	writing.open()

	ana.expect("cancel + order 7 + please")
	turns := ana.expectTurns("outdated", "answered")
	w.expectNoDeadLetters()
	ana.expect("cancel + order 7 + please")
	equal(t, "the calls", shop.calls(), []string{"/cancel?order=7"})
	contains(t, "the second turn", w.turnDetail(turns[1]), `"repeated":true`)
	equal(t, "the drafts that the model was told it had sent", box.Requests()[3].Of(llm.Assistant), nil)
}

func TestATakeOverWhileTheModelWritesSendsNothingOfIt(t *testing.T) {
	w, writing := newWorld(t, sqlite), newLatch()
	w.withModel(func(ctx context.Context, _ llm.Request) llm.Reply {
		writing.hold(ctx)
		return llm.Reply{Text: "too late"}
	})
	w.runFlow(agentFlow, queue("support", "", "Bia"), agent("helper", "watchedBy: support"))
	w.start("all")
	ana, bia := w.customer(1), w.attendant("Bia", 1)
	ana.asks("hello", "active")
	writing.await(w)
	ticket := decode[apiTicket](w, bia.call(http.MethodPost, "/chats/"+ana.chat().ID+"/takeover", `{}`))
	bia.reply(ticket, "Bia here")
	ana.expect("Bia here")
	writing.open()

	turns := ana.expectTurns("overruled", "takenOver")
	equal(t, "who took over", turns[1].Reason, "Bia")
	equal(t, "why the agent's ticket closed", ana.tickets()[1].CloseReason, "takeover")
	equal(t, "the timers", w.redis().ZCard(t.Context(), "timers").Val(), 0)
	bia.do(ticket, "close", `{}`)
	ana.expect("Bia here", "humanAttendance ended: resolved .")
	w.expectNoDeadLetters()
	equal(t, "the calls that were billed", w.count("llm_usage WHERE purpose = 'turn'"), 1)
}

func TestAnOldRequestForAPersonCausesNoNewHandoff(t *testing.T) {
	w := newWorld(t, postgres)
	box := w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if isSummary(r) {
			return llm.Reply{Text: fmt.Sprint("Summary of ", strings.Count(r.LastUserText(), "\n"), " lines.")}
		}
		for _, item := range r.Of(llm.User) {
			if strings.Contains(item.Text, "a person") {
				return llm.Calling("handToQueue", arguments{"queue": "support", "message": "One moment.", "note": "Wants a refund."})
			}
		}
		return llm.Reply{Text: "Hello!"}
	})
	w.runFlow(agentFlow, queue("support", ""), agent("helper", "queues: [support]"))
	w.start("all")
	ana := w.customer(1)
	ana.hears("hi", "Hello!")
	ana.hears("a person, please", "One moment.")
	ticket := ana.ticket("waiting")
	w.eventually("the attendant's summary", func() bool { return ana.ticket("waiting").Summary == "Summary of 4 lines." })
	contains(t, "the ticket's events", w.api(http.MethodGet, "/chats/"+ana.chat().ID+"/ticket-events").body, "Wants a refund.")
	suggested := decode[struct{ Text string }](w, w.admin().try(ticket, "suggestion", ""))
	equal(t, "the suggestion", suggested.Text, "Summary of 4 lines.")
	w.admin().do(ticket, "close", `{}`)
	ana.expect("Hello!", "One moment.", "humanAttendance ended: resolved .")
	w.settle()

	ana.hears("hello", "Hello!")
	equal(t, "the latest ticket's kind", ana.ticket("active").Kind, "ai")
	requests := box.Requests()
	contains(t, "what the agent knew", requests[len(requests)-1].Items[0].Text, "dealt with", "Summary of")
	w.expectNoDeadLetters()
}

func TestAMessageBelongsToTheTicketThatHearsItAndNotToOneThatWasLateInClosing(t *testing.T) {
	w := newWorld(t, sqlite)
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if !isSummary(r) && r.LastUserText() == "a person" {
			return llm.Calling("handToQueue", arguments{"queue": "support", "message": "One moment.", "note": "Wants a refund."})
		}
		return llm.Reply{Text: "Hello!"}
	})
	w.runFlow(agentFlow, queue("support", ""), agent("helper", "queues: [support]"))
	core := w.startMany("core", "meta-api,orchestrator,engine,agent")[0]
	ana := w.customer(1)
	ana.hears("hi", "Hello!")
	ana.ticket("active")
	core.stop()
	ana.hears("a person", "One moment.")
	ana.say("anybody?")
	w.eventually("the message's row", func() bool { return w.count("messages WHERE text = 'anybody?'") == 1 })
	w.start("core")
	ticket := ana.ticket("waiting")
	w.settle()
	equal(t, "what the people's ticket has", w.query("SELECT text FROM messages WHERE ticket_id = $1 AND queue = 'support'", ticket.ID), []string{"anybody?"})
}

func TestAnAgentHearsVoiceNotesSeesFilesAndForgetsWhatIsTakenBack(t *testing.T) {
	w := newWorld(t, sqlite)
	box := w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		var all []string
		for _, item := range r.Of(llm.User) {
			for all = append(all, item.Text[strings.LastIndex(item.Text, "\n")+1:]); len(item.Files) > 0; item.Files = item.Files[1:] {
				all = append(all, item.Files[0].MimeType+" "+string(item.Files[0].Data))
			}
		}
		return llm.Reply{Text: strings.Join(all, ", ")}
	})
	box.OnAudio(func(context.Context, llm.Audio) llm.Reply { return llm.Reply{Text: "my tooth hurts"} })
	w.runFlow(agentFlow, agent("helper", ""))
	w.start("all")
	ana := w.customer(1)
	voice, err := ana.SendFile(t.Context(), sandbox.Attachment{Kind: "audio", MimeType: "audio/ogg; codecs=opus", Content: []byte("OggS voice")})
	w.must(err)
	ana.expect("my tooth hurts")
	history := "/chats/" + ana.chat().ID + "/messages"
	contains(t, "the desk's history", w.api(http.MethodGet, history).body, `"transcript":"my tooth hurts"`)
	first := ana.expectTurns("answered")[0]

	ana.send(sandbox.Inbound{Object: map[string]any{"type": "revoke", "revoke": map[string]any{"original_message_id": voice}}})
	w.eventually("the voice note to be erased", func() bool { return w.count("messages WHERE revoked_at IS NOT NULL") == 1 })
	if kept := w.api(http.MethodGet, history+"?limit=1").body + w.turnDetail(first); strings.Contains(kept, "tooth") {
		t.Errorf("what was taken back is still there: %s", kept)
	}
	_, err = ana.SendFile(t.Context(), sandbox.Attachment{Kind: "document", MimeType: "application/pdf", Filename: "a.pdf", Caption: "exam", Content: []byte("%PDF-1.7")})
	w.must(err)
	ana.expect("my tooth hurts", "[The customer deleted this message.], exam, application/pdf %PDF-1.7")
	box.OnRequest(func(_ context.Context, r llm.Request) llm.Reply {
		if slices.ContainsFunc(r.Items, func(item llm.Item) bool { return len(item.Files) > 0 }) {
			return llm.Reply{Failure: &llm.Failure{Status: http.StatusBadRequest, Message: "This model cannot see."}}
		}
		return llm.Reply{Text: "I cannot open it."}
	})
	ana.hears("so?", "I cannot open it.")
	w.expectNoDeadLetters()
	equal(t, "the transcriptions", w.count("llm_usage WHERE purpose = 'transcription'"), 1)
}

func TestAnEpisodeEndsInSilenceAndOutlastsAWipedRedis(t *testing.T) {
	w := newWorld(t, sqlite, "FLOWAI_LLM_SUMMARIES=false")
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		return llm.Reply{Text: fmt.Sprint(len(r.Items), " ", r.LastUserText())}
	})
	w.runFlow(pickAgent("helper", "brief", "chatty"), agent("helper", ""), agent("brief", "idleTimeout: 1ms"), agent("chatty", "idleTimeout: 1ms, idleOutcome: quiet"))
	w.start("all")
	ana := w.customer(1)
	ana.hears("one", "1 one")
	w.settle()
	w.must(w.redis().FlushAll(t.Context()).Err())
	ana.hears("two", "3 two")
	w.settle()
	equal(t, "the first ticket's end", ana.tickets()[1].CloseReason, "lost")
	w.admin().do(ana.ticket("active"), "close", `{"reason": "enough"}`)
	ana.expect("1 one", "3 two", "agent ended: enough .")

	for n, want := range [][]string{{"1 brief"}, {"1 chatty", "agent ended: quiet ."}} {
		bia := w.customer(2 + n)
		equal(t, "why it closed", bia.asks(want[0][2:], "closed").CloseReason, "idle")
		w.expectNoDeadLetters()
		bia.expect(want...)
		equal(t, "the session", bia.session(), apiSession{Mode: "flow"})
	}
}

func TestThePlaygroundTriesADraftAndChangesNothing(t *testing.T) {
	w, shop := newWorld(t, sqlite, allowLoopback), startSystem(t)
	w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
		if output, done := r.Output("cancel"); done {
			return llm.Reply{Text: fmt.Sprint(r.Instructions[:6], " ", len(r.Of(llm.User)), " ", output)}
		}
		return llm.Calling("cancel", arguments{"order": 7})
	})
	w.apply(shop.tool("cancel"))
	w.start("core")
	type trial struct {
		Replies []struct{ Text string }
		State   string
	}
	try := func(spec, more string) answer {
		return w.apiSend(http.MethodPost, "/ai/playground", fmt.Sprintf(`{"agent": "draft", "text": "cancel", "contactName": "Ana", "spec": %s%s}`, spec, more))
	}
	const draft = `{"model": "gpt-5-mini", "instructions": "Hi {{ contact.name }}", "tools": [{"tool": "cancel"}]}`
	first := decode[trial](w, try(draft, ""))
	equal(t, "the reply", first.Replies[0].Text, "Hi Ana 1 Done (simulated).")
	equal(t, "the calls", shop.calls(), nil)
	second := decode[trial](w, try(draft, fmt.Sprintf(`, "runWrites": true, "state": %q`, first.State)))
	equal(t, "the next reply", second.Replies[0].Text, `Hi Ana 2 {"status":"shipped"}`)
	contains(t, "a fault", try(`{"instructions": "Hi"}`, "").body, "body.spec.model")
	w.refused(try(draft, `, "state": "nonsense"`), http.StatusUnprocessableEntity, "bad-state")
	w.expectNoDeadLetters()
	equal(t, "the records", []int{w.count("llm_usage WHERE purpose = 'playground'"), w.count("agent_turns"), w.count("tool_execution_log")}, []int{4, 0, 0})
}
