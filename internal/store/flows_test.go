package store_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func draftsRefuseAStaleRevision(t *testing.T, d database) {
	s := d.open(t)
	_, err := apply(t, s, flowSaying("Hi"), false)
	check(t, err)
	save := func(name string, revision int, spec string) error {
		_, err := s.SaveDraft(t.Context(), store.FlowDraft{Name: name, Revision: revision, Spec: spec, BaseVersion: 1, SavedBy: "Bia"})
		return err
	}
	flows := func() string {
		flows, err := s.Flows(t.Context(), "", 10)
		check(t, err)
		return fmt.Sprint(flows)
	}
	check(t, save("hello", 0, `{"a":1}`))
	check(t, save("hello", 1, `{"a":2}`))
	check(t, save("new", 0, `{}`))
	equal(t, "a second first draft", save("hello", 0, `{}`), store.ErrStaleDraft)
	equal(t, "an old revision", save("hello", 1, `{}`), store.ErrStaleDraft)
	equal(t, "discarding an old revision", s.DiscardDraft(t.Context(), "hello", 1), store.ErrStaleDraft)

	draft, err := s.Draft(t.Context(), "hello")
	check(t, err)
	equal(t, "draft", fmt.Sprint(draft.Spec, " ", draft.BaseVersion), `{"a":2} 1`)
	equal(t, "flows", flows(), "[{hello 1 2 Bia} {new 0 1 Bia}]")

	check(t, s.DiscardDraft(t.Context(), "new", 1))
	equal(t, "flows after a discard", flows(), "[{hello 1 2 Bia}]")
	equal(t, "saving over a discarded draft", save("new", 1, `{}`), store.ErrStaleDraft)
	check(t, save("new", 0, `{"a":3}`))
	equal(t, "saving over the draft that followed it", save("new", 1, `{}`), store.ErrStaleDraft)
}

func profileChangesCanBeRepeated(t *testing.T, d database) {
	s := d.open(t)
	contact := receive(t, s, arrival(phone("5511900000001"), "m1")).Chat.ContactID
	for _, change := range []flow.ProfileChange{
		{Name: "Chosen", Fields: flow.Values{"visits": 1000000, "gone": "x", "empty": ""}, AddTags: []string{"vip", "new"}},
		{Fields: flow.Values{"gone": nil}, RemoveTags: []string{"new"}},
	} {
		check(t, s.ChangeProfile(t.Context(), contact, change))
		check(t, s.ChangeProfile(t.Context(), contact, change))
	}
	profile, err := s.Profile(t.Context(), contact)
	check(t, err)
	equal(t, "profile", fmt.Sprint(profile), "{map[empty: visits:1000000] [vip]}")
	equal(t, "name after another message", receive(t, s, arrival(phone("5511900000001"), "m2")).Chat.Contact.Name, "Chosen")
}

func aChatCanBeginWithUs(t *testing.T, d database) {
	s := d.open(t)
	to := store.Sender{Channel: "shop", ChannelType: "whatsapp", Address: phone("5521977770002")}
	id, err := s.ChatWith(t.Context(), to)
	check(t, err)
	equal(t, "the reply's chat", receive(t, s, arrival(phone("552177770002"), "m1")).Chat.ID, id)
	_, err = s.ChatWith(t.Context(), to)
	check(t, err)
	equal(t, "the provider's spelling stands", d.value(t, "SELECT phone FROM chats"), "552177770002")
}

func aSensitiveAnswerIsMasked(t *testing.T, d database) {
	s := d.open(t)
	a := arrival(phone("5511900000001"), "m1")
	a.Content = []byte(`{"text":"m1"}`)
	chat := receive(t, s, a).Chat.ID
	advance(t, s, store.Progress{MessageID: a.ID, Sensitive: true}, store.Progress{MessageID: a.ID, Status: message.Received, Seq: 1})
	m := history(t, s, chat)[0]
	equal(t, "message", fmt.Sprint(m.Text, " ", m.Content, " ", m.Status), "*** {} received")
}

func recordsAreKeptOnceAndPruned(t *testing.T, d database) {
	s := d.open(t)
	var turns []store.Record[event.FlowTurn]
	for i := range 2003 { // more than one delete takes
		turns = append(turns, store.Record[event.FlowTurn]{Event: event.FlowTurn{
			ID: fmt.Sprint("t", i), ChatID: "c", Trace: []byte(`{}`), At: noon.Add(time.Duration(i-2001) * time.Second),
		}})
	}
	old := noon.Add(-time.Hour)
	for range 2 {
		check(t, s.SaveTurns(t.Context(), turns))
		check(t, s.SaveOccurrences(t.Context(), []store.Record[event.Analytics]{{ID: "e", Event: event.Analytics{At: old}}}))
		check(t, s.SaveToolRuns(t.Context(), []store.Record[event.ToolExecution]{{ID: "old", Event: event.ToolExecution{At: old}}, {ID: "new", Event: event.ToolExecution{At: noon}}}))
	}
	check(t, s.PruneRecords(t.Context(), noon))

	first, err := s.Turns(t.Context(), "c", time.Time{}, "", 1)
	check(t, err)
	rest, err := s.Turns(t.Context(), "c", first[0].CreatedAt, first[0].ID, 10)
	check(t, err)
	equal(t, "turns", fmt.Sprint(first[0].ID, " ", len(rest), " ", rest[0].ID), "t2001 1 t2002")
	equal(t, "tool runs", d.value(t, "SELECT count(*) || max(id) FROM tool_execution_log"), "1new")
	equal(t, "events, which are kept", d.value(t, "SELECT count(*) FROM event_occurrences"), "1")
}
