//go:build unix

package e2e

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/roles/core/why"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

const explainedFlow = `
kind: Flow
name: bot
start: menu
variables: {order: null, cpf: ""}
sensitive: [cpf]
blocks:
  menu:
    title: Main menu
    outputConditions:
      - {when: input.text == "ai", next: ai}
      - {when: input.text == "order", next: find}
      - {when: input.text == "person", next: person}
      - {when: input.text == "cpf", next: ask}
    next: echo
  find:
    actions: [{send: One moment}, {tool: {name: orders, with: {order: 7}, save: order}}, {send: "It is {{ order.status }}"}]
  echo: {actions: [{send: "You said {{ input.text }}"}]}
  ask: {input: {save: cpf}, next: person}
  ai: {type: agent, agent: helper, next: bye}
  person: {type: humanAttendance, queue: vip, next: bye}
  bye: {actions: [{send: Bye}]}`

func (u deskUser) timeline(chatID, text string) (steps []why.TimelineStep) {
	u.w.t.Helper()
	var found []string
	u.w.eventually("the row of "+text, func() bool {
		found = u.w.query("SELECT id FROM messages WHERE chat_id = $1 AND text = $2", chatID, text)
		return len(found) == 1
	})
	return decode[why.Timeline](u.w, u.ask("GET /chats/"+chatID+"/messages/"+found[0]+"/timeline", "")).Steps
}

// expectStory waits for the timeline of the message with a text to read like this.
func (u deskUser) expectStory(chatID, text string, want ...string) (steps []why.TimelineStep) {
	u.w.t.Helper()
	converge(u.w, "the timeline of "+text, want, func() (lines []string) {
		steps = u.timeline(chatID, text)
		for _, step := range steps {
			lines = append(lines, stepLine(step))
		}
		return lines
	})
	return steps
}

// stepLine is a step without its times and ids.
func stepLine(s why.TimelineStep) string {
	words := []string{s.Kind, s.Cause, s.Name, s.Opening.By, s.Opening.Match}
	if b := s.Block; b != nil {
		words = append(words, b.Name, b.Title)
		for _, c := range b.Conditions {
			words = append(words, fmt.Sprintf("[%s: %t]", c.When, c.Held))
		}
		words = append(words, b.Exit, b.Stop)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Variables)) {
		words = append(words, fmt.Sprintf("%s=%v", name, s.Variables[name]))
	}
	if s.Call != nil {
		words = append(words, s.Call.Response)
	}
	if m := s.Message; m != nil {
		words = append(words, m.Text+":")
		for _, k := range m.Journey {
			if words = append(words, k.What); k.Failure != nil {
				words = append(words, fmt.Sprint(k.Failure.Code))
			}
		}
		words = append(words, m.Missing)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

const (
	wasRead  = ": begun accepted sent delivered read"
	notAI    = `block menu Main menu [input.text == "ai": false]`
	newInBot = "flow userInput bot channel"
)

func TestATimelineTellsWhatHappenedAndWhen(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, shop := newWorld(t, db, allowLoopback), startSystem(t)
		w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
			switch {
			case isSummary(r):
				return llm.Reply{Text: "A summary."}
			case len(r.Outputs()) == 0:
				return llm.Calling("orders", arguments{"order": 7})
			}
			return llm.Calling("endAgentSession", arguments{"outcome": "done", "message": "Shipped"})
		})
		w.apply(explainedFlow, shop.tool("orders"), agent("helper", "tools: [{tool: orders}], outcomes: [done]"), queue("vip", "restricted: true", "Bia"),
			`{kind: Flow, name: promo, start: hi, blocks: {hi: {actions: [{send: Promo}]}}}`,
			strings.Replace(channel(w.shopNumber(), "bot"), "flow: bot", "flow: bot, entry: [{ads: ['*'], flow: bot}, {keywords: [sale, oferta], flow: promo}]", 1))
		faults := map[string][]sandbox.Fault{
			"You said late":   {{Statuses: sandbox.Statuses("read", "sent", "delivered", "sent"), StatusesFirst: true}},
			"You said fast":   {{Code: 130429}},
			"You said unsure": {{Drop: true, AcceptAnyway: true, Transit: time.Second, Statuses: sandbox.Statuses("delivered")}},
			"You said never":  {{Code: 131026}},
			"You said lost":   {{Statuses: []sandbox.Status{sandbox.Failed(131026), {Name: "sent"}}}},
		}
		w.failEach(faults)
		w.start("all")
		began, root, bia, boss := time.Now().Truncate(time.Millisecond), w.admin(), w.user("Bia", attendant), w.user("Boss", supervisor)
		chats := map[string]string{}
		for i, text := range []string{"order", "ai", "cpf", "OFERTA!", "late", "fast", "unsure", "never", "lost"} {
			w.customer(i).say(text)
			chats[text] = w.customer(i).awaitChat()
		}

		// The same story from either end, and by the version that ran.
		story := []string{
			"arrival order:", "stored", newInBot, notAI + ` [input.text == "order": true] condition 2`, "block find", "reply One moment" + wasRead,
			`tool orders {"status": "shipped"}`, "block find end", "variables order=map[status:shipped]", "reply It is shipped" + wasRead,
		}
		steps := root.expectStory(chats["order"], "order", story...)
		w.apply(strings.NewReplacer("Main menu", "Another", `"order", next`, `"other", next`).Replace(explainedFlow))
		root.expectStory(chats["order"], "It is shipped", story...)
		for i, step := range steps {
			if step.At.Before(began) || step.At.After(time.Now()) || i > 0 && step.At.Before(steps[i-1].At) {
				t.Errorf("the time of %q is out of place: %s", stepLine(step), step.At)
			}
		}
		for _, k := range steps[5].Message.Journey {
			if k.At.Before(steps[5].At) || k.At.After(time.Now()) {
				t.Errorf("the time of %s is out of place: %s", k.What, k.At)
			}
		}
		story[6] = "tool orders"
		boss.expectStory(chats["order"], "order", story...)
		bia.gets(http.StatusNotFound, "GET /chats/"+chats["order"]+"/messages/"+steps[0].Message.ID+"/timeline", "")
		root.gets(http.StatusNotFound, "GET /chats/"+chats["ai"]+"/messages/"+steps[0].Message.ID+"/timeline", "")

		root.expectStory(chats["OFERTA!"], "Promo", "arrival OFERTA!:", "stored", "flow userInput promo keyword oferta", "block hi end", "reply Promo"+wasRead)
		for text, journey := range map[string]string{
			"late": wasRead, "fast": ": begun refused 130429 accepted sent delivered read", "unsure": ": begun inDoubt accepted delivered",
			"never": ": begun failed 131026", "lost": ": begun accepted sent failed 131026",
		} {
			converge(w, "the journey", []string{"reply You said " + text + journey}, func() []string {
				steps := root.timeline(chats[text], "You said "+text)
				return []string{stepLine(steps[len(steps)-1])}
			})
		}

		story = []string{
			"arrival ai:", "stored", newInBot, `block menu Main menu [input.text == "ai": true] condition 1`, "block ai agent",
			"agent helper", "model gpt-5-mini", `tool orders {"status": "shipped"}`, "model gpt-5-mini", "tool endAgentSession", "agentEnd ended helper", "reply Shipped" + wasRead,
			"flow agentSessionEnded bot", "block ai next", "block bye end", "reply Bye" + wasRead,
		}
		for _, text := range []string{"ai", "Shipped", "Bye"} {
			steps = boss.expectStory(chats["ai"], text, story...)
		}
		boss.gets(http.StatusOK, "GET /agent-turns/"+steps[5].Ref, "")
		story[6], story[7], story[8] = "model", "tool orders", "model"
		steps = w.newKey("narrow", admin, []string{"chats:read"}).expectStory(chats["ai"], "ai", story...)
		equal(t, "the turn that a key without its scope is given", steps[5].Ref, "")

		// A sensitive answer, and then a restricted queue.
		ana, chat := w.customer(2), chats["cpf"]
		ana.say("52998224725")
		ticket := ana.ticket("waiting")
		story = []string{"arrival ***:", "stored", "flow userInput bot", "block ask next", "block person humanAttendance", "variables cpf=***", "handoff vip"}
		equal(t, "the ticket", bia.expectStory(chat, "***", story...)[6].Ref, ticket.ID)
		boss.expectStory(chat, "***", append(story[:5], "gap restricted", "gap restricted")...)
		ana.say("hello")
		hello := bia.expectStory(chat, "hello", "arrival hello:", "stored", "desk vip")[0].Message.ID
		boss.gets(http.StatusNotFound, "GET /chats/"+chat+"/messages/"+hello+"/timeline", "")
		bia.reply(ticket, "Hi")
		bia.expectStory(chat, "Hi", "author person Bia", "reply Hi"+wasRead)
		bia.do(ticket, "close", "{}")
		bia.expectStory(chat, "Bye", "flow humanSessionEnded bot", "block person next", "block bye end", "reply Bye"+wasRead)

		// What is no longer kept, or never was, is said to be missing.
		w.exec("DELETE FROM flow_turns WHERE chat_id = '" + chats["OFERTA!"] + "'")
		w.exec("UPDATE messages SET created_at = '2020-01-01 00:00:00+00:00' WHERE chat_id = '" + chats["OFERTA!"] + "'")
		root.expectStory(chats["OFERTA!"], "OFERTA!", "arrival OFERTA!:", "stored", "gap pruned")
		root.expectStory(chats["OFERTA!"], "Promo", "gap pruned", "reply Promo"+wasRead)
		w.exec("UPDATE messages SET origin = NULL, journey = NULL WHERE chat_id = '" + chats["late"] + "'")
		root.expectStory(chats["late"], "You said late", "gap origin", "reply You said late: read journey")
		steps = root.timeline(chats["late"], "late")
		equal(t, "the last step of an old message", stepLine(steps[len(steps)-1]), "gap replies")
	})
}

// awaitChat gives the id of the customer's chat, once their first message has made it.
func (c customer) awaitChat() string {
	c.w.t.Helper()
	c.w.eventually("the chat", func() bool { return len(c.rows()) > 0 })
	return c.chat().ID
}

// failEach is failSends for several texts.
func (w *world) failEach(faults map[string][]sandbox.Fault) {
	var mu sync.Mutex
	w.meta.OnSend(func(m sandbox.Message) (fault sandbox.Fault) {
		mu.Lock()
		defer mu.Unlock()
		if left := faults[m.Text]; len(left) > 0 {
			fault, faults[m.Text] = left[0], left[1:]
		}
		return fault
	})
}

func TestATimelineNamesEveryAuthorOnEveryChannel(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, thinking := newWorld(t, db).withInstagram(), newLatch()
		w.withModel(func(ctx context.Context, r llm.Request) llm.Reply {
			if !isSummary(r) && r.LastUserText() == "first" {
				thinking.hold(ctx)
			}
			return llm.Reply{Text: "Both"}
		})
		w.runFlow(`{kind: Flow, name: bot, start: hi, blocks: {hi: {actions: [{send: "Hi {{ input.text }}"}]}}}`,
			`{kind: Flow, name: ai, start: ai, blocks: {ai: {type: agent, agent: helper}}}`, agent("helper", ""),
			`{kind: Flow, name: broken, start: b, blocks: {b: {actions: [{send: "{{ int(input.text) }}"}]}}}`,
			`{kind: Flow, name: desk, start: d, blocks: {d: {type: humanAttendance, queue: q}}}`, queue("q", "messages: {position: In line}"),
			webchatChannel("site", "ai"), webchatChannel("wreck", "broken"), webchatChannel("line", "desk"), igChannel(w.addAccount(gram, instagramLogin), "bot"),
			`{kind: CommentRule, name: price, channel: gram, keywords: [price], privateReply: See here, flow: bot}`)
		w.start("all")
		w.addPromo()
		root := w.admin()
		expect := func(text string, want ...string) []why.TimelineStep {
			t.Helper()
			var chats []string
			w.eventually("the row of "+text, func() bool {
				chats = w.query("SELECT chat_id FROM messages WHERE text = $1", text)
				return len(chats) == 1
			})
			return root.expectStory(chats[0], text, want...)
		}

		visitor := w.visitor("site")
		visitor.say("first")
		thinking.await(w.world)
		visitor.say("second")
		expect("second", "arrival second:", "stored", "waiting")
		thinking.open()
		expect("first", "arrival first:", "stored", "flow userInput ai channel", "block ai agent", "agent helper", "model gpt-5-mini", "agentEnd outdated helper",
			"arrival second:", "stored", "agent helper", "model gpt-5-mini", "agentEnd answered helper", "reply Both: sent")

		w.visitor("wreck").say("no number")
		steps := expect("no number", "arrival no number:", "stored", "flow userInput broken channel", "block b error", "frozen", "handoff")
		contains(t, "why the flow failed", steps[4].Detail, "int")
		w.visitor("line").say("anybody")
		expect("In line", "author queue q", "reply In line: sent")

		follower := w.follower(1)
		follower.comment(instagram.Comment{Text: "price?"})
		follower.await(1)
		follower.say("yes")
		expect("Hi yes", "arrival yes:", "stored", "flow userInput bot promise comment", "block hi end", "reply Hi yes: begun accepted")
		equal(t, "the comment", expect("See here", "author comment price", "reply See here: begun accepted")[0].Detail, "price?")

		w.draft(`"parameters": {"body": ["{{ row.nome }}"]}`, customerList(5, 6)).do("start")
		expect(greeting("Cliente 5"), "author campaign Dezembro", "reply "+greeting("Cliente 5")+wasRead)
		root.gets(http.StatusAccepted, "POST /notices",
			`{"channel": "shop", "phone": "+5511970000006", "template": {"name": "promo", "language": "pt_BR", "body": [{"text": "Ana"}]}}`)
		expect(greeting("Ana"), "author notice promo", "reply "+greeting("Ana")+wasRead)
		w.customer(7).say("parar")
		expect("parar", "arrival parar:", "stored", "wish", "reply "+w.customer(7).await(1)[0].Text+wasRead)

		// The event that brought a message comes again, damaged.
		ana := w.customer(8)
		ana.hears("there", "Hi there")
		id := expect("there", "arrival there:", "stored", "flow userInput bot channel", "block hi end", "reply Hi there"+wasRead)[0].Message.ID
		w.must(w.redis().XAdd(t.Context(), &redis.XAddArgs{Stream: "stream:incoming", Values: []string{"key", "k", "id", id, "v", "1", "traceparent", "", "payload", "{}"}}).Err())
		letter := w.deadLetters(1)[0]
		story := []string{"arrival there:", "stored", "flow userInput bot channel", "block hi end", "reply Hi there" + wasRead, "deadLetter stream:incoming"}
		equal(t, "the letter", expect("there", story...)[5].Ref, letter.ID)
		step := w.user("Boss", supervisor).expectStory(ana.chat().ID, "there", story...)[5]
		equal(t, "what a supervisor gets of the letter", step.Ref+step.Detail, "")
	})
}
