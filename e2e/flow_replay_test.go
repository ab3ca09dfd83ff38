//go:build unix

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

// replayedFlow leads each kind of thing that a turn can learn from the world into a message.
const replayedFlow = `{"start": "menu", "variables": {"found": null, "paid": null, "cep": "", "email": "", "cpf": "", "gift": ""}, "sensitive": ["cpf"], "blocks": {
	"menu": {"actions": [{"send": {"text": "Hi {{ contact.name }}", "buttons": ["Luck", "Track", "Pay", "Talk", "Ask", "Nap", "Secret", "Photo"]}}],
		"input": {"type": "choice"}, "next": "{{ lower(input.choice) }}"},
	"luck": {"split": [{"weight": 1, "next": "heads"}, {"weight": 1, "next": "tails"}]},
	"heads": {"actions": [{"script": {"source": "return Math.random() + ' ' + Date.now()", "save": "gift"}}, {"send": "Heads {{ gift }}"}], "next": "menu"},
	"tails": {"actions": [{"send": "Tails {{ now }}"}], "next": "menu"},
	"track": {"actions": [{"contact": {"addTags": ["buyer"], "name": "'Dona'"}}, {"tool": {"name": "orders", "with": {"order": 7}, "save": "found"}},
		{"send": "{{ contact.name }}, it is {{ found.status }} for {{ contact.tags }}"}]},
	"pay": {"event": {"key": "pix", "save": "paid"}, "next": "where"},
	"where": {"subflow": {"flow": "address", "save": {"cep": "answer"}}, "next": "thanks"},
	"thanks": {"actions": [{"send": "Got {{ paid.amount }} for {{ cep }}{{ gift }}"}]},
	"talk": {"type": "humanAttendance", "queue": "support", "actions": [{"send": "{{ queueWaiting('support') }} ahead"}], "next": "bye"},
	"ask": {"type": "agent", "agent": "helper", "next": "bye"},
	"bye": {"actions": [{"send": "Ended: {{ input.outcome }} {{ email }}"}]},
	"nap": {"actions": [{"wait": "50ms"}, {"send": "Awake"}]},
	"secret": {"actions": [{"send": "CPF?"}], "input": {"type": "cpf", "save": "cpf"}, "next": "pay"},
	"photo": {"input": {}, "leavingActions": [{"send": "Saw {{ input.text }}"}]}}}`

type apiReplay struct {
	Replayed, Same, Different, Unknown int
	Differences, Unknowns              []struct {
		Flow, Block, Reason string
		Conversations       []struct {
			ChatID, MessageID string
			Turn              int
			Before, Now       []struct{ Kind, Text string }
		}
	}
}

// spots gives each as "place×count", in the order of the alphabet.
func (r apiReplay) spots() (spots []string) {
	for _, s := range slices.Concat(r.Differences, r.Unknowns) {
		spots = append(spots, fmt.Sprintf("%s×%d", strings.TrimSpace(s.Block+" "+s.Reason), len(s.Conversations)))
	}
	slices.Sort(spots)
	return spots
}

func (w *world) replayOf(flow, definition string) apiReplay {
	w.t.Helper()
	return decode[apiReplay](w, w.apiSend(http.MethodPost, "/flows/"+flow+"/replay", `{"definition": `+definition+`}`))
}

func botFrom(definition string) string { return `{"kind": "Flow", "name": "bot", ` + definition[1:] }

// picks opens a conversation, taps an option of the menu, and waits for so many more replies.
func (c customer) picks(title string, replies int) customer {
	c.w.t.Helper()
	c.say("hi")
	c.tap(c.await(1)[0], title)
	c.await(1 + replies)
	return c
}

func TestReplayFindsOnlyWhatADraftChangesInRealConversations(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, shop := newWorld(t, db, allowLoopback), startSystem(t)
		w.withModel(func(_ context.Context, r llm.Request) llm.Reply {
			if isSummary(r) {
				return llm.Reply{Text: "A summary."}
			}
			return llm.Reply{Calls: []llm.ToolCall{
				{Name: "setVariables", Arguments: arguments{"email": "ana@mail.example"}}, {Name: "handToQueue", Arguments: arguments{"queue": "support", "note": "Yours."}},
			}}
		})
		w.apply(botFrom(replayedFlow), addressFlow, shop.tool("orders"), queue("support", ""), agent("helper", "queues: [support], collect: {email: {}}"),
			strings.Replace(channel(w.shopNumber(), "bot"), "flow: bot", "flow: bot, entry: [{keywords: [moving], flow: address}]", 1))
		w.start("all")

		for n := range 6 {
			w.customer(10+n).picks("Luck", 2)
		}
		tracker := w.customer(1).picks("Track", 1)
		tracker.expect("Hi Customer 1", `Dona, it is shipped for ["buyer"]`)
		w.customer(2).picks("Nap", 1)
		payer, keeper := w.customer(3).picks("Pay", 0), w.customer(4).picks("Secret", 1)
		keeper.say("529.982.247-25")
		w.settle()
		payer.steer("variables", `{"variables": {"gift": "!"}}`)
		w.submit("/events", `{"key": "pix", "data": {"amount": 9007199254740993}}`)
		payer.await(2)
		payer.hears("01310-100", "Got 9007199254740993 for 01310100!")
		keeper.await(3)
		talker, asker := w.customer(5).picks("Talk", 1), w.customer(6).picks("Ask", 0)
		for _, c := range []customer{talker, asker} {
			w.admin().do(c.ticket("waiting"), "close", "{}")
		}
		asker.expect("Hi Customer 6", "Ended: resolved ana@mail.example")
		w.customer(7).hears("I am moving", "CEP?")
		regretful := w.customer(8).picks("Photo", 0)
		regretted, err := regretful.Send(t.Context(), sandbox.Text("oops"))
		w.must(err)
		regretful.await(2)
		w.settle()
		regretful.send(sandbox.RevokeOf(regretted))
		w.submit("/sessions", `{"channel": "shop", "phone": "+5511970000009", "flow": "bot", "block": "photo", "variables": {"gift": "x"}}`)
		w.expectNoDeadLetters()

		equal(t, "the tapes from the sensitive answer on", w.query("SELECT number FROM flow_turns WHERE chat_id = $1 AND tape IS NULL ORDER BY 1", keeper.chat().ID), []string{"3", "4"})

		unknowns := []string{"erased×1", "sensitive×1"}
		expect := func(what, definition string, spots ...string) apiReplay {
			t.Helper()
			report := w.replayOf("bot", definition)
			equal(t, what, report.spots(), slices.Sorted(slices.Values(append(spots, unknowns...))))
			equal(t, "the counts, "+what, []int{report.Replayed, report.Same + report.Different + report.Unknown}, []int{14, 14})
			return report
		}
		with := func(from, to string) string { return strings.Replace(replayedFlow, from, to, 1) }
		dressed := with(`"luck": {`, `"luck": {"title": "Toss", "position": {"x": 1, "y": 2}, `)
		kept := func() []string {
			return append(w.query("SELECT count(*) FROM messages UNION ALL SELECT count(*) FROM flow_turns UNION ALL SELECT count(*) FROM contact_tags"), shop.calls()...)
		}
		before := kept()
		expect("unchanged", replayedFlow)
		expect("with a title and a position", dressed)
		expect("with the event's data worded anew", with("Got {{", "Took {{"), "thanks×1")
		expect("with what an agent collected", with("{{ email }}", "{{ upper(email) }}"), "bye×1")
		expect("with a longer wait", with("50ms", "1h"), "nap×1")
		expect("with other arguments", with(`"order": 7`, `"order": 8`), "track newCall×1")
		found := expect("with the tool's answer worded anew", with("it is {{", "it was {{"), "track×1").Differences[0].Conversations[0]
		equal(t, "where it differs", []any{found.ChatID, found.MessageID, found.Turn}, []any{tracker.chat().ID, tracker.messages()[2].ID, 2})
		equal(t, "how", []string{found.Before[2].Text, found.Now[2].Text}, []string{`Dona, it is shipped for ["buyer"]`, `Dona, it was shipped for ["buyer"]`})
		subflow := w.replayOf("address", `{"start": "ask", "variables": {"answer": ""}, "blocks": {"ask": {"actions": [{"send": "Postcode?"}], "input": {}}}}`)
		equal(t, "a subflow, which an entry rule also opens", subflow.spots(), []string{"ask×2", "sensitive×1"})
		w.settle()
		equal(t, "what there is after replaying", kept(), before)

		// Every conversation has now run on an older version, which said something else.
		second := strings.Replace(dressed, "Hi {{", "Hello {{", 1)
		w.apply(botFrom(second))
		expect("on a newer version, unchanged", second)
		changed := strings.Replace(second, "Awake", "Up", 1)
		expect("on a newer version, changed", changed, "nap×1")

		file := filepath.Join(t.TempDir(), "bot.json")
		w.must(os.WriteFile(file, []byte(botFrom(second)), 0o600))
		contains(t, "the command, on a file", w.flowai("flow", "replay", file), "14 conversations: 12 the same, 0 different, 2 unknown", "sensitive value")
		var few apiReplay
		w.must(json.Unmarshal([]byte(w.flowai("flow", "replay", "--json", "--limit", "3", file)), &few))
		equal(t, "how many it replays within a limit", few.Replayed, 3)
		decode[struct{}](w, w.apiSend(http.MethodPut, "/flows/bot/draft", `{"definition": `+changed+`}`))
		for arguments, says := range map[string][]string{
			"bot": {"DIFFERENT  1 at bot/nap", "- Awake", "+ Up", "/desk/chats/" + w.customer(2).chat().ID}, "--strict " + file: {"2 unknown"}, "nobody": {"neither a file"},
		} {
			var output bytes.Buffer
			command := w.command(append([]string{"flow", "replay"}, strings.Fields(arguments)...)...)
			if command.Stdout, command.Stderr = &output, &output; command.Run() == nil {
				t.Errorf("flow replay %s did not fail", arguments)
			}
			contains(t, "flow replay "+arguments, output.String(), says...)
		}

		w.newKey("flows", admin, []string{"flows:write"}).gets(http.StatusForbidden, "POST /flows/bot/replay", "{}")
		w.newKey("both", admin, []string{"flows:write", "chats:read"}).gets(http.StatusOK, "POST /flows/bot/replay", "{}")
	})
}

func TestAsidesAndTheConversationsBesideThemReplayApart(t *testing.T) {
	w, _ := startNotices(t, sqlite)
	ana := w.customer(1)
	monday := ana.remind("Monday")
	ana.hears("hi", "What for?")
	ana.taps(monday, "Cancel", "Why not Monday?")
	ana.hears("travel", "Monday is off: travel", "What for?")
	ana.taps(ana.Received()[4], "Book", "bot heard Book")
	ana.taps(monday, "Cancel", "Why not Monday?")
	w.admin().do(ana.asks("help", "waiting"), "close", "{}")
	ana.await(8)
	w.settle()

	for change, want := range map[[2]string]string{
		{"", ""}:                     "3 conversations: 3 the same",
		{"helped with", "sorted"}:    "DIFFERENT  1 at reminder/helped",
		{"bot heard", "the bot got"}: "DIFFERENT  1 at bot/heard",
	} {
		file := filepath.Join(t.TempDir(), "flows.yaml")
		w.must(os.WriteFile(file, []byte(strings.Replace(noticeFlows, change[0], change[1], 1)), 0o600))
		output, _ := w.command("flow", "replay", file).CombinedOutput()
		contains(t, "the replay", string(output), want)
	}
}
