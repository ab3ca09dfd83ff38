package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// later is an arrival of a type, some minutes after noon.
func later(minutes int, from message.Address, kind, providerID, text, refersTo string) store.Arrival {
	a := arrival(from, providerID)
	a.Message.Type, a.Message.Text, a.Message.RefersTo = kind, text, refersTo
	a.Message.SentAt = noon.Add(time.Duration(minutes) * time.Minute)
	if a.OpensWindow = (time.Time{}); a.Message.WantsAnswer() {
		a.OpensWindow = a.Message.SentAt
	}
	return a
}

func byProviderID(t *testing.T, s *store.Store, chatID, providerID string) store.Message {
	t.Helper()
	all := history(t, s, chatID)
	return all[slices.IndexFunc(all, func(m store.Message) bool { return m.ProviderID == providerID })]
}

func theLatestEditStandsInAnyOrder(t *testing.T, d database) {
	s := d.open(t)
	for i, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {2, 1, 0}, {1, 0, 2}} {
		from, id := phone(fmt.Sprint(5511900000000+i)), fmt.Sprint("m", i)
		arrivals := []store.Arrival{later(0, from, "text", id, "one", ""), later(1, from, "edit", id+"a", "two", id), later(2, from, "edit", id+"b", "three", id)}
		var chatID string
		for _, n := range order {
			chatID = receive(t, s, arrivals[n]).Chat.ID
		}
		receive(t, s, later(3, phone("5511988887777"), "edit", id+"c", "by a stranger", id))
		m := byProviderID(t, s, chatID, id)
		equal(t, fmt.Sprint("the text after ", order), m.Text, "three")
		equal(t, "when it was edited", m.EditedAt.Sub(noon), 2*time.Minute)
	}
}

func anEditOfASensitiveAnswerIsMasked(t *testing.T, d database) {
	s, from := d.open(t), phone("5511900000001")
	answer := later(0, from, "text", "m", "1234", "")
	chatID := receive(t, s, answer).Chat.ID
	advance(t, s, store.Progress{MessageID: answer.ID, Sensitive: true})
	receive(t, s, later(1, from, "edit", "e", "4321", "m"))
	equal(t, "the texts", byProviderID(t, s, chatID, "m").Text+byProviderID(t, s, chatID, "e").Text, store.Mask+store.Mask)
}

func aRevocationErasesInAnyOrder(t *testing.T, d database) {
	s := d.open(t)
	for i, order := range [][]int{{0, 1, 2, 3}, {3, 2, 1, 0}, {0, 3, 1, 2}} {
		from, id := phone(fmt.Sprint(5511900000000+i)), fmt.Sprint("m", i)
		arrivals := []store.Arrival{
			later(0, from, "image", id, "secret", ""), later(0, from, "image", id+"#2", "secret", ""),
			later(1, from, "edit", id+"e", "secret too", id), later(2, from, "revoke", id+"r", "", id),
		}
		for n := range 2 {
			arrivals[n].Message.Media = &message.InboundMedia{FileID: ids.New(noon), Filename: "secret.jpg"}
		}
		for place, n := range order {
			if receipt := receive(t, s, arrivals[n]); n < 2 {
				equal(t, fmt.Sprint("revoked on arrival in ", order), receipt.Revoked, slices.Index(order, 3) < place)
			}
		}
	}
	equal(t, "rows that keep the text", d.value(t, "SELECT count(*) FROM messages WHERE text LIKE '%secret%'"), "0")
	equal(t, "revoked rows", d.value(t, "SELECT count(*) FROM messages WHERE revoked_at IS NOT NULL"), "9")
	equal(t, "files to erase", d.value(t, "SELECT count(*) FROM files WHERE status = 'erasing' AND filename = ''"), "6")
}

func aCustomerWhoMovesStaysOneContact(t *testing.T, d database) {
	s := d.open(t)
	former, next := message.Address{Phone: "5511900000001", UserID: "BR.1"}, message.Address{Phone: "5511900000002", UserID: "BR.2"}
	notice := func(minutes int, id string, from message.Address, n message.Notice) store.Arrival {
		a := later(minutes, from, "system", id, "", "")
		a.Message.Notice = n
		return a
	}
	first := receive(t, s, later(0, former, "text", "a", "", "")).Chat
	receive(t, s, notice(1, "stop", former, message.Notice{Marketing: "stop"}))
	receive(t, s, notice(2, "number", phone(former.Phone), message.Notice{Moved: phone(next.Phone)}))
	for i, id := range []string{"user id", "the same in another field"} {
		receive(t, s, notice(3+i, id, message.Address{UserID: former.UserID}, message.Notice{Moved: message.Address{UserID: next.UserID}}))
	}
	repeated := receive(t, s, later(0, former, "text", "a", "", "")).Chat
	equal(t, "the address after a repeated webhook", repeated.Known().Address, next)
	equal(t, "the chat at the new number", receive(t, s, later(5, phone(next.Phone), "text", "b", "", "")).Chat.ID, first.ID)
	equal(t, "contacts", d.value(t, "SELECT count(*) FROM contacts"), "1")
	stopped, err := s.MarketingStopped(t.Context(), store.Sender{ChannelType: "whatsapp", Address: phone(next.Phone)})
	check(t, err)
	equal(t, "marketing is stopped at the new number", stopped, true)

	stranger := receive(t, s, later(60, message.Address{Phone: former.Phone, UserID: "BR.3"}, "text", "c", "", "")).Chat
	equal(t, "the old number's next owner has the old chat", stranger.ID == first.ID, false)
}

func theLatestMarketingChoiceStands(t *testing.T, d database) {
	s := d.open(t)
	a := arrival(phone("5511900000001"), "m")
	chatID := receive(t, s, a).Chat.ID
	stopped := func() bool {
		stopped, err := s.MarketingStopped(t.Context(), a.From)
		check(t, err)
		return stopped
	}
	equal(t, "at first", stopped(), false)
	check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: "offer", ChatID: chatID, Channel: "shop", Seq: 2, CreatedAt: noon}}))
	advance(t, s, store.Progress{MessageID: "offer", Status: message.Failed, At: noon, Failure: &message.Failure{Code: 131050}})
	equal(t, "after Meta's refusal", stopped(), true)
	check(t, s.ChooseMarketing(t.Context(), a.From, false, "test", noon.Add(-time.Hour)))
	equal(t, "after an older resume", stopped(), true)
	check(t, s.ChooseMarketing(t.Context(), a.From, false, "test", noon.Add(time.Hour)))
	equal(t, "after a newer resume", stopped(), false)
}

func aPromiseGoesToOneMessage(t *testing.T, d database) {
	s, from := d.open(t), phone("5511900000001")
	chatID := receive(t, s, arrival(from, "a")).Chat.ID
	check(t, s.PromiseStart(t.Context(), chatID, event.Start{Flow: "offer"}, noon.Add(time.Hour)))
	answer := arrival(from, "b")
	var started []bool
	for _, a := range []store.Arrival{later(0, from, "reaction", "r", "👍", "a"), answer, answer, arrival(from, "c")} {
		started = append(started, receive(t, s, a).Start != nil)
	}
	check(t, s.PromiseStart(t.Context(), chatID, event.Start{Flow: "offer"}, noon))
	started = append(started, receive(t, s, arrival(from, "after it ran out")).Start != nil)
	equal(t, "which started the flow", fmt.Sprint(started), "[false true true false false]")
}

func aReceiptCanCoverEarlierReplies(t *testing.T, d database) {
	s := d.open(t)
	chatID, err := s.ChatWith(t.Context(), arrival(phone("5511900000001"), "").From)
	check(t, err)
	for i, status := range []message.Status{message.Accepted, message.Failed, message.Pending, message.Sent, message.Sent} {
		check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: fmt.Sprint(i), ChatID: chatID, Seq: int64(i + 1), CreatedAt: noon}}))
		advance(t, s, store.Progress{MessageID: fmt.Sprint(i), Status: status, At: noon})
	}
	advance(t, s, store.Progress{MessageID: "3", Status: message.Read, At: noon, Covers: true})
	var statuses []string
	for _, m := range history(t, s, chatID) {
		statuses = append(statuses, string(m.Status))
	}
	equal(t, "the statuses", strings.Join(statuses, " "), "read failed pending read sent")
	for lastSeq, want := range map[int64]bool{0: true, 2: true, 3: false, 6: false} {
		settled, err := s.Settled(t.Context(), chatID, lastSeq)
		check(t, err)
		equal(t, fmt.Sprint("settled up to ", lastSeq), settled, want)
	}
}
