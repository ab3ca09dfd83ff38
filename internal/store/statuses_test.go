package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func advance(t *testing.T, s *store.Store, news ...store.Progress) []bool {
	t.Helper()
	found, err := s.Advance(t.Context(), news)
	check(t, err)
	return found
}

// reply stores a message, twice, alone in a chat that has the same id.
func reply(t *testing.T, s *store.Store, id string) {
	t.Helper()
	for range 2 {
		check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: id, ChatID: id, Channel: "shop", Seq: 1, CreatedAt: noon}}))
	}
}

func statusesOnlyAdvance(t *testing.T, d database) {
	s := d.open(t)
	const sent, delivered, read, failed = message.Sent, message.Delivered, message.Read, message.Failed
	for i, c := range []struct {
		order []message.Status
		want  message.Status
	}{
		{[]message.Status{sent, delivered, read}, read},
		{[]message.Status{sent, read, delivered}, read},
		{[]message.Status{delivered, sent, read}, read},
		{[]message.Status{delivered, read, sent}, read},
		{[]message.Status{read, sent, delivered}, read},
		{[]message.Status{read, delivered, sent}, read},
		{[]message.Status{failed, sent, message.Accepted}, failed},
		{[]message.Status{failed, delivered}, delivered},
		{[]message.Status{delivered, failed}, delivered},
	} {
		timeOf := func(status message.Status) time.Time { return noon.Add(time.Duration(status.Rank()) * time.Second) }
		news := func(id string) (news []store.Progress) {
			for _, status := range c.order {
				p := store.Progress{MessageID: id, Status: status, At: timeOf(status)}
				if status == failed {
					p.Failure = &message.Failure{Code: 131026, Reason: "undeliverable"}
				}
				news = append(news, p)
			}
			return news
		}
		apart, together := fmt.Sprint("apart", i), fmt.Sprint("together", i)
		reply(t, s, apart)
		reply(t, s, together)
		for _, p := range news(apart) {
			advance(t, s, p)
		}
		advance(t, s, news(together)...)

		for _, id := range []string{apart, together} {
			reply(t, s, id) // a late repeat of the row
			m, what := history(t, s, id)[0], fmt.Sprint(id, c.order)
			equal(t, what, m.Status, c.want)
			equal(t, what+" time", m.StatusAt.UTC(), timeOf(c.want))
			equal(t, what+" has a reason", m.ErrorCode == 131026 && m.Error == "undeliverable", c.want == failed)
		}
	}
}

func statusFindsMessageByProviderID(t *testing.T, d database) {
	s := d.open(t)
	byProvider := store.Progress{Channel: "shop", ProviderID: "wamid.1", Status: message.Delivered}
	accepted := store.Progress{MessageID: "r1", ProviderID: "wamid.1", Status: message.Accepted, Resent: true}
	equal(t, "found before the row", fmt.Sprint(advance(t, s, byProvider, accepted)), "[false false]")
	reply(t, s, "r1")
	equal(t, "found before the provider id is known", fmt.Sprint(advance(t, s, byProvider, accepted)), "[false true]")
	elsewhere := store.Progress{Channel: "support", ProviderID: "wamid.1", Status: message.Read}
	equal(t, "found at last", fmt.Sprint(advance(t, s, elsewhere, byProvider)), "[false true]")

	m := history(t, s, "r1")[0]
	equal(t, "message", fmt.Sprint(m.Status, " ", m.ProviderID, " ", m.Resent), "delivered wamid.1 true")
}

func historyFollowsCommittedNumbers(t *testing.T, d database) {
	s := d.open(t)
	first, second := arrival(phone("5511900000001"), "m1"), arrival(phone("5511900000001"), "m2")
	chat := receive(t, s, first).Chat.ID
	equal(t, "the guess while a reply is not stored yet", receive(t, s, second).Seq, 2)
	advance(t, s, store.Progress{MessageID: second.ID, Status: message.Received, Seq: 3})
	check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: "r1", ChatID: chat, Seq: 2, Text: "r1", CreatedAt: noon}}))

	for newestFirst, want := range map[bool]string{false: "1m1 2r1 3m2 ", true: "3m2 2r1 1m1 "} {
		got, q := "", store.MessageQuery{ChatID: chat, NewestFirst: newestFirst, Limit: 2}
		for range 3 {
			page, err := s.Messages(t.Context(), q)
			check(t, err)
			for _, m := range page {
				got, q.AfterSeq, q.AfterID = got+fmt.Sprint(m.Seq, m.Text, " "), m.Seq, m.ID
			}
		}
		equal(t, "history", got, want)
	}
}

func badDataIsNotAnOutage(t *testing.T, d database) {
	s := d.open(t)
	reply(t, s, "r1")
	reply(t, s, "r2")
	_, err := s.Advance(t.Context(), []store.Progress{
		{MessageID: "r1", ProviderID: "same", Status: message.Sent}, {MessageID: "r2", ProviderID: "same", Status: message.Sent},
	})
	if err == nil || isOutage(err) {
		t.Errorf("two messages with one provider id: got %v", err)
	}
	if _, err := s.Chat(t.Context(), "no\x00such"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("an unknown chat: got %v", err)
	}
}
