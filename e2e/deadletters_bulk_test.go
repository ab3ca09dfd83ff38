//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/sandbox"
)

type apiLetterResult struct {
	Done    int
	Refused []struct{ ID, Reason string }
	Next    *string
}

func TestDeadLettersAreHandledFromTheCommandLineThoughNoCoreRuns(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, outlet := w.start("meta-api,orchestrator,engine"), w.addNumber("outlet")
		ana := w.customerOf("outlet", sandbox.Customer{Phone: "5511970000001"})
		// Their letters are of one millisecond, so their ids say nothing of their order.
		var said []sandbox.Inbound
		var replies []string
		for n := 1; n <= 8; n++ {
			said, replies = append(said, sandbox.Text(fmt.Sprint("m", n))), append(replies, fmt.Sprintf("%d m%d", n, n))
		}
		p.accept(ana.webhook(said...))
		hostile, err := json.Marshal(map[string]any{"cause": "bad\x1b[2J\u009b part", "payload": []byte("\x1b]0;title\a\xff\u202e"), "at": time.Now()})
		w.must(err)
		w.must(w.redis().XAdd(t.Context(), &redis.XAddArgs{Stream: "stream:dead", Values: []any{"key", "", "id", "0", "v", "1", "payload", hostile}}).Err())

		listed := w.flowai("dead", "list")
		equal(t, "lines", strings.Count(listed, "\n"), 10)
		matches(t, "the list", listed, `^\w{26} +\S+Z +incoming +- +open +.*not configured`, `^0 +\S+ +none +- +open +bad\\u001b\[2J\\u009b part$`)
		matches(t, "the letter", w.flowai("dead", "show", "0"), `^Payload +\\u001b\]0;title\\u0007\\xff\\u202e$`)
		matches(t, "its JSON", w.flowai("dead", "list", "--json", "--stream", "none"), `^\{"items":\[\{"id":"0","cause":"bad\\u001b\[2J\\u009b part".*\\u202e".*"next":null\}$`)

		w.apply(channel(outlet, "counter"))
		output, err := w.command("dead", "replay", "--all").CombinedOutput()
		equal(t, "whether a replay with a refusal fails", err != nil, true)
		matches(t, "its output", string(output), `^0: .*holds no event$`, `^Replayed: 8\.$`, `^could not replay 1 of 9$`)
		ana.expect(replies...)

		equal(t, "the discard", w.flowai("dead", "discard", "0"), "Discarded: 1.\n")
		equal(t, "the open letters", w.flowai("dead", "list"), "No dead letter matches.\n")
		equal(t, "the discard of all", w.flowai("dead", "discard", "--all", "--status", "replayed", "--json"), `{"done":8,"refused":[],"next":null}`+"\n")
		equal(t, "the audit log", w.query("SELECT actor, action, detail FROM audit_log WHERE target LIKE '/dead%' ORDER BY id"),
			[]string{"cli", "replayDeadLetters", "letters 8", "cli", "discardDeadLetters", "letters 1", "cli", "discardDeadLetters", "letters 8"})
		w.start("core")
		w.expectNoDeadLetters()
	})
}

func TestDeadLettersAreFilteredCountedAndDiscardedInPages(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		w.start("core")
		rows := []string{
			`('a', 'stream:flow', 'engine', '100% Broken', 5, '{"mail":"input","key":"wa-chat1"}', '{}')`,
			`('b', 'stream:summary', 'core-summary', '1000 broken', 5, '{}', '{"chatId":"chat2"}')`,
			`('c', '', '', 'a stranger', 0, '{}', '{"chatId":"chat3"}')`,
		}
		for n := range 520 {
			rows = append(rows, fmt.Sprintf(`('d%03d', 'stream:status', 'status', 'late', 1, '{}', '{}')`, n))
		}
		w.exec("INSERT INTO dead_letters (id, stream, consumer_group, cause, attempts, fields, payload, created_at) VALUES " +
			strings.ReplaceAll(strings.Join(rows, ","), "')", "', '2026-01-01 00:00:00+00:00')"))

		for query, want := range map[string][]string{
			"cause=broken":               {"b chat2", "a chat1"},
			"cause=0%25":                 {"a chat1"},
			"stream=none":                {"c "},
			"stream=flow&status=open":    {"a chat1"},
			"group=core-summary":         {"b chat2"},
			"stream=summary&brief=true":  {"b "},
			"stream=flow&group=core":     nil,
			"cause=late&status=replayed": nil,
		} {
			var got []string
			for _, letter := range list[struct{ ID, ChatID string }](w, "/dead-letters?"+query) {
				got = append(got, letter.ID+" "+letter.ChatID)
			}
			equal(t, query, got, want)
		}
		contains(t, "the counts", w.api(http.MethodGet, "/dead-letters/counts").body, `{"total":523,"groups":[{"stream":"stream:status","group":"status","count":520},`)
		contains(t, "the map", w.api(http.MethodGet, "/streams?seconds=0").body, `"deadLetters":523`, `"deadLetters":520}`)

		discard := func(body string) answer { return w.apiSend(http.MethodPost, "/dead-letters/discard", body) }
		for _, bad := range []string{`{}`, `{"ids":[]}`, `{"stream":"flow"}`, `{"all":true,"ids":["a"]}`, `{"ids":["a"],"cause":"x"}`,
			`{"all":true,"stream":"flwo"}`, `{"all":true,"group":"nobody"}`, `{"all":true,"cursor":"x"}`, `{"all":true,"strem":"flow"}`} {
			equal(t, "the status for "+bad, discard(bad).status, http.StatusUnprocessableEntity)
		}
		first := decode[apiLetterResult](w, discard(`{"all":true,"stream":"stream:status","upTo":"d517"}`))
		second := decode[apiLetterResult](w, discard(fmt.Sprintf(`{"all":true,"stream":"status","cursor":%q}`, *first.Next)))
		equal(t, "the pages", fmt.Sprint(first.Done, second.Done, second.Next), "500 18 <nil>")

		replayed := decode[apiLetterResult](w, w.apiSend(http.MethodPost, "/dead-letters/replay", `{"ids":["a","gone"]}`))
		contains(t, "the refusals", fmt.Sprint(replayed.Done, replayed.Refused), "0 [{gone there is no dead letter", "{a this dead letter cannot be replayed: its session has expired}")
		equal(t, "a discard", w.api(http.MethodDelete, "/dead-letters/c").status, http.StatusNoContent)
		equal(t, "the same again", w.api(http.MethodDelete, "/dead-letters/c").status, http.StatusNotFound)
		equal(t, "what is left", w.query("SELECT id FROM dead_letters ORDER BY id"), []string{"a", "b", "d518", "d519"})
		equal(t, "the audit log", w.query("SELECT target, detail FROM audit_log WHERE action LIKE 'discard%' ORDER BY id"),
			[]string{"/dead-letters/discard", "letters 500", "/dead-letters/discard", "letters 18", "/dead-letters/c", ""})
	})
}
