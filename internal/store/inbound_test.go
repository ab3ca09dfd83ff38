package store_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func redeliveryIsNotADuplicate(t *testing.T, d database) {
	s := d.open(t)
	first, twin, other := arrival(phone("5511900000001"), "m1"), arrival(phone("5511900000001"), "m1"), arrival(phone("5511900000002"), "m1")
	other.From.Channel = "support"
	for range 2 {
		receipts, err := s.Receive(t.Context(), []store.Arrival{first, twin, other})
		check(t, err)
		equal(t, "duplicates", fmt.Sprint(receipts[0].Duplicate, receipts[1].Duplicate, receipts[2].Duplicate), "false true false")
		equal(t, "provisional number", receipts[0].Seq, 1)
	}
	equal(t, "rows", d.value(t, "SELECT count(*) FROM messages"), "2")

	advance(t, s, store.Progress{MessageID: first.ID, Status: message.Received, Seq: 1})
	equal(t, "the same event after it was routed", receive(t, s, first).Duplicate, true)
}

func newcomerMetByManyIsOne(t *testing.T, d database) {
	stores := []*store.Store{d.open(t), d.open(t), d.open(t), d.open(t)}
	for customer := range 10 {
		var wg sync.WaitGroup
		for i, s := range stores {
			wg.Go(func() {
				from := message.Address{Phone: fmt.Sprint(5511900000000 + customer)}
				if i%2 == 0 {
					from.UserID = fmt.Sprint("BR.", customer)
				}
				if _, err := s.Receive(t.Context(), []store.Arrival{arrival(from, fmt.Sprint(customer, "-", i))}); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	}
	equal(t, "contacts", d.value(t, "SELECT count(*) FROM contacts"), "10")
	equal(t, "chats", d.value(t, "SELECT count(*) FROM chats"), "10")
	equal(t, "messages", d.value(t, "SELECT count(*) FROM messages JOIN chats ON chats.id = chat_id"), "40")
}

func bothFormsOfAPhoneAreOneContact(t *testing.T, d database) {
	s := d.open(t)
	for _, c := range []struct {
		first, second string
		same          bool
	}{
		{"5521977770002", "552177770002", true},
		{"5215512340002", "525512340002", true},
		{"541112340002", "5491112340002", true},
		{"552132220002", "5521932220002", false},
	} {
		first, second := receive(t, s, arrival(phone(c.first), "a"+c.first)), receive(t, s, arrival(phone(c.second), "b"+c.second))
		equal(t, c.first+" and "+c.second+" share a chat", first.Chat.ID == second.Chat.ID, c.same)
		equal(t, "the number to answer", second.Chat.Phone, c.second)

		found, err := s.Chats(t.Context(), store.ChatQuery{Phone: "+" + c.first, Limit: 10})
		check(t, err)
		if len(found) != 1 || found[0].ID != first.Chat.ID {
			t.Errorf("searching for %s found %v", c.first, found)
		}
	}
}

func phoneJoinsUserID(t *testing.T, d database) {
	s := d.open(t)
	hidden := receive(t, s, arrival(message.Address{UserID: "BR.77"}, "m1"))
	equal(t, "phone at first", hidden.Chat.Phone+hidden.Chat.Contact.Phone, "")
	for i, from := range []message.Address{{UserID: "BR.77", Phone: "5511900000077"}, {Phone: "5511900000077"}, {UserID: "BR.77"}} {
		chat := receive(t, s, arrival(from, fmt.Sprint("later", i))).Chat
		equal(t, "chat", chat.ID, hidden.Chat.ID)
		equal(t, "address", chat.Phone+" "+chat.UserID, "5511900000077 BR.77")
	}
	equal(t, "contacts", d.value(t, "SELECT count(*) || max(phone) FROM contacts"), "1+5511900000077")

	elsewhere := arrival(phone("5511900000077"), "m9")
	elsewhere.From.Channel = "support"
	chat := receive(t, s, elsewhere).Chat
	equal(t, "a new chat on another channel", chat.ID != hidden.Chat.ID, true)
	equal(t, "its contact", chat.ContactID, hidden.Chat.ContactID)
}

func lateMessageUndoesNothing(t *testing.T, d database) {
	s := d.open(t)
	at := func(providerID, name string, sentAt time.Time) store.Arrival {
		a := arrival(phone("5511900000001"), providerID)
		a.From.Name, a.Message.SentAt, a.OpensWindow = name, sentAt, sentAt
		return a
	}
	receive(t, s, at("m1", "First", noon.Add(-time.Hour)))
	receive(t, s, at("m2", "Renamed", noon))
	receipt := receive(t, s, at("m0", "Long ago", noon.Add(-25*time.Hour)))

	chat, err := s.Chat(t.Context(), receipt.Chat.ID)
	check(t, err)
	equal(t, "name", chat.Contact.Name, "Renamed")
	equal(t, "window in the receipt", receipt.Chat.LastInboundAt.UTC(), noon)
	equal(t, "window", chat.LastInboundAt.UTC(), noon)
	equal(t, "activity", chat.LastMessageAt.UTC(), noon)
	equal(t, "the late one's time", history(t, s, chat.ID)[2].CreatedAt.UTC(), noon.Add(-25*time.Hour))
}

func anyTextIsStoredAsText(t *testing.T, d database) {
	s := d.open(t)
	for text, want := range map[string]string{
		"a\x00b\xff":                  "a\uFFFDb\uFFFD",
		`\u0000 "'); DROP TABLE x;--`: `\u0000 "'); DROP TABLE x;--`,
		"🧾 <script> ? @name $1":       "🧾 <script> ? @name $1",
		"007":                         "007",
		"null":                        "null",
		`{"a": [1]}`:                  `{"a": [1]}`,
		"2027-03-09 12:00:00":         "2027-03-09 12:00:00",
	} {
		a := arrival(message.Address{UserID: fmt.Sprintf("BR.%x", text)}, text)
		a.From.Name = text
		chat, err := s.Chat(t.Context(), receive(t, s, a).Chat.ID)
		check(t, err)
		check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: "r" + a.ID, ChatID: chat.ID, Seq: 2, Text: text, CreatedAt: noon}}))
		messages := history(t, s, chat.ID)
		equal(t, "name", chat.Contact.Name, want)
		equal(t, "inbound text", messages[0].Text, want)
		equal(t, "outbound text", messages[1].Text, want)
	}
}

func chatsPageByActivity(t *testing.T, d database) {
	s := d.open(t)
	var chats []string
	for i := range 5 {
		a := arrival(phone(fmt.Sprint(5511900000000+i)), fmt.Sprint("m", i))
		a.Message.SentAt = noon.Add(time.Duration(i/2) * time.Second) // ties, too
		chats = append(chats, receive(t, s, a).Chat.ID)
	}
	check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: "r", ChatID: chats[0], Seq: 2, CreatedAt: noon.Add(90500 * time.Millisecond)}}))

	var listed []store.Chat
	for q := (store.ChatQuery{Limit: 1}); len(listed) <= len(chats); {
		page, err := s.Chats(t.Context(), q)
		check(t, err)
		if len(page) == 0 {
			break
		}
		listed, q.AfterAt, q.AfterID = append(listed, page...), page[0].LastMessageAt, page[0].ID
	}
	equal(t, "chats", len(listed), 5)
	equal(t, "the one just answered", listed[0].ID, chats[0])
	equal(t, "the next", listed[1].ID, chats[4])
	equal(t, "the last", listed[4].ID, chats[1])
}
