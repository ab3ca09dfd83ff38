//go:build unix

package e2e

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

// traces lists the tables, Redis keys and blobs that hold any of some texts, in any letter case.
func (w *world) traces(texts ...string) (places []string) {
	w.t.Helper()
	look := func(place, content string) {
		content = strings.ToLower(content)
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(content, strings.ToLower(text)) }) {
			places = append(places, place)
		}
	}
	for _, table := range w.tables() {
		look(table, strings.Join(w.query("SELECT * FROM "+table), " "))
	}
	ctx, r := w.t.Context(), w.redis()
	for _, key := range r.Keys(ctx, "*").Val() {
		// All but one of these fail, for the key's type.
		look("redis "+strings.Split(key, ":")[0], fmt.Sprint(key, r.Get(ctx, key).Val(), r.HGetAll(ctx, key).Val(), r.LRange(ctx, key, 0, -1).Val(),
			r.SMembers(ctx, key).Val(), r.ZRange(ctx, key, 0, -1).Val(), r.XRange(ctx, key, "-", "+").Val()))
	}
	w.must(filepath.WalkDir(filepath.Join(w.dir, "media"), func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path) // a folder, or deleted just now
		look("blobs", string(content))
		return nil
	}))
	slices.Sort(places)
	return slices.Compact(places)
}

const nosyFlow = `
kind: Flow
name: bot
start: note
variables: {said: ""}
blocks:
  note:
    actions:
      - set: {said: input.text}
      - contact: {fields: {said: said}, addTags: ["{{ said }}"]}
      - recordEvent: {name: spoke, properties: {said: said}}
    next: ai
  ai: {type: agent, agent: helper, next: human}
  human: {type: humanAttendance, queue: support, next: linger}
  linger:
    actions: [{send: "bye {{ said }}"}]
    input: {timeout: 1h, onTimeout: note}
    next: ai`

func TestAPersonIsExportedAndThenErasedEverywhereThroughWorkInFlightAndACrash(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w, erp, slow := newWorld(t, db, allowLoopback, shortLease), startSystem(t), newLatch()
		w.withModel(func(ctx context.Context, r llm.Request) llm.Reply {
			switch text := r.LastUserText(); {
			case isSummary(r) && strings.Contains(text, "jabuticaba"):
				return llm.Reply{Text: "Spoke of jabuticaba."}
			case isSummary(r):
				return llm.Reply{Text: "Spoke of fruit."}
			case strings.Contains(text, "slowly"):
				slow.hold(ctx)
				return llm.Reply{Text: "late jabuticaba"}
			case len(r.Outputs()) == 0:
				return llm.Calling("orders", arguments{"order": 7, "customer": text})
			}
			return llm.Calling("endAgentSession", arguments{"outcome": "noted", "message": "noted " + r.LastUserText()})
		})
		w.runFlow(nosyFlow, erp.tool("orders"), agent("helper", "outcomes: [noted], tools: [{tool: orders}]"), queue("support", "rule: manual", "Sara"))
		w.startMany("meta-api,orchestrator,engine,agent", "core")
		boss, desk := w.admin(), w.user("Sara", "supervisor")
		zefa := w.customerOf(shop, sandbox.Customer{Phone: "553197771234", Name: "Zeferina Quixabeira"})
		other := w.customerOf(shop, sandbox.Customer{Phone: "553197775678", Name: "Olavo"})
		for fruit, c := range map[string]customer{"jabuticaba": zefa, "pitanga": other} {
			c.hears(fruit, "noted "+fruit)
			ticket := c.ticket("waiting")
			w.awaitFile(c.sendDocument(fruit), "stored")
			desk.do(ticket, "take", "")
			desk.try(ticket, "notes", `{"text": "likes `+fruit+`"}`)
			w.settle()
			desk.do(ticket, "close", `{}`)
			c.expect("noted "+fruit, "bye "+fruit)
		}
		w.settle()
		chat := zefa.chat()
		personal := []string{"97771234", "Zeferina", "Quixabeira", "jabuticaba"}
		hers := append([]string{chat.ID}, personal...)
		w.eventually("her words to be indexed", func() bool { return w.count("search_backlog") == 0 })
		contains(t, "where she is", strings.Join(w.traces(hers...), ","), "agent_turns", "blobs", "chats", "contact_aliases", "contact_fields", "contact_tags",
			"contact_words", "event_occurrences", "files", "flow_turns", "flow_visits", "llm_usage", "message_words", "messages", "redis session", "redis timers", "ticket_events", "tickets", "tool_execution_log")

		body := boss.gets(http.StatusOK, "POST /contacts/"+chat.Contact.ID+"/export", "").body
		archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
		w.must(err)
		var withFruit []string
		for _, file := range archive.File {
			content, err := fs.ReadFile(archive, file.Name)
			w.must(err)
			if text := string(content); strings.Contains(text, "pitanga") || strings.HasSuffix(file.Name, ".json") && !json.Valid(content) {
				t.Errorf("%s is not JSON, or has somebody else's words: %s", file.Name, text)
			} else if strings.Contains(text, "jabuticaba") {
				withFruit = append(withFruit, file.Name)
			}
		}
		contains(t, "the export", strings.Join(withFruit, " "), "agent_turns.json", "contact_fields.json", "event_occurrences.json", "flow_turns.json",
			"messages.json", "sessions.json", "ticket_events.json", "tool_execution_log.json", ".pdf")

		// An agent is at work on her, with more mail behind. The erasure is accepted, and its process dies before it reaches Redis.
		zefa.say("slowly, jabuticaba")
		slow.await(w)
		zefa.say("jabuticaba again")
		zefa.awaitMail(2)
		core, his := w.serving("core")[0], w.traces("97775678", "Olavo", "pitanga")
		w.redisServer.Freeze()
		go func() {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodDelete, core.url("/api/v1/contacts/"+chat.Contact.ID), nil)
			request.Header.Set("Authorization", "Bearer "+w.key)
			if response, err := client.Do(request); err == nil {
				_ = response.Body.Close()
			}
		}()
		w.eventually("the erasure to be accepted", func() bool { return w.count("erasures WHERE passes = 0") == 1 })
		core.kill()
		w.redisServer.Thaw()
		w.start("core")
		w.eventually("its first pass", func() bool { return w.count("erasures WHERE passes > 0") == 1 })
		slow.open()
		w.settle()
		// The day's spending is kept under her chat's id, which leads nowhere now.
		converge(w, "where she still is", []string{"redis ledger"}, func() []string { return w.traces(hers...) })
		equal(t, "where her name, phone or words are", w.traces(personal...), nil)
		equal(t, "where he is", w.traces("97775678", "Olavo", "pitanga"), his)
		equal(t, "the audit entry", w.query("SELECT target, detail FROM audit_log WHERE action = 'erasePerson'"), []string{"/contacts/" + chat.Contact.ID, ""})

		// She was told nothing more, and can start afresh.
		zefa.expect("noted jabuticaba", "bye jabuticaba")
		zefa.hears("caju", "noted caju")
		w.expectNoDeadLetters()
	})
}

func TestRetentionLimitsErase(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p, ana := w.start("all"), w.customer(1)
		w.awaitFile(ana.sendDocument("jabuticaba"), "stored")
		ana.await(1)
		w.settle()
		p.stop()
		w.env = append(w.env, "FLOWAI_CONTACT_RETENTION=1s")
		w.start("all")
		converge(w, "where she still is", nil, func() []string { return w.traces(ana.phone, "jabuticaba") })
		contains(t, "the limits", w.api(http.MethodGet, "/privacy").body, `"contacts":1,`, `"messages":0`)
	})
}
