package store_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func everyTableAboutPeopleIsAccountedFor(t *testing.T, d database) {
	d.open(t)
	columns := "SELECT string_agg(table_name || '.' || column_name, ' ') FROM information_schema.columns WHERE table_schema = 'public' AND column_name"
	if strings.HasPrefix(string(d), "sqlite:") {
		columns = "SELECT string_agg(t.name || '.' || c.name, ' ') FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name"
	}
	found := strings.Fields(d.value(t, columns+" IN ('chat_id', 'contact_id', 'phone')"))
	equal(t, "whether the columns were read", slices.Contains(found, "messages.chat_id"), true)
	byTrigger, mergedByHand := []string{"message_words", "search_backlog"}, []string{"contact_fields", "contact_tags"}
	for _, name := range found {
		table, column, _ := strings.Cut(name, ".")
		switch moves, held := store.HeldTables()[table]; {
		case slices.Contains(byTrigger, table):
		case !held:
			t.Errorf("%s is about a person: add its table to holdings, so that export and erasure cover it", name)
		case column == "contact_id" && !moves && !slices.Contains(mergedByHand, table):
			t.Errorf("a merge would leave %s behind: set moves on its holding", name)
		}
	}
}

func receiveFrom(t *testing.T, s *store.Store, from message.Address, text string) store.Chat {
	t.Helper()
	receipts, err := s.Receive(t.Context(), []store.Arrival{arrival(from, text)})
	check(t, err)
	return receipts[0].Chat
}

// counts gives the number of rows of each "table" or "table WHERE …".
func (d database) counts(t *testing.T, tables ...string) string {
	t.Helper()
	var all []string
	for _, table := range tables {
		all = append(all, d.value(t, "SELECT count(*) FROM "+table))
	}
	return strings.Join(all, " ")
}

// The end-to-end test has the tables that an ordinary conversation fills. This one has the others.
func anErasureTakesOnePersonsRows(t *testing.T, d database) {
	s, ctx := d.open(t), t.Context()
	poster, err := s.BeginFile(ctx, "image/png", "poster.png")
	check(t, err)
	poster.UploaderID = "a-key"
	_, err = s.MarkFileStored(ctx, poster)
	check(t, err)
	var chats []store.Chat
	for i, phone := range []string{"553188880001", "553188880002"} {
		id, userID, longForm := fmt.Sprint("row", i), fmt.Sprint("1784140000000000", i), message.CanonicalPhone(phone)
		chat := receiveFrom(t, s, message.Address{Phone: phone, UserID: userID}, id)
		chats = append(chats, chat)
		check(t, s.SaveOutbound(ctx, []store.Message{{ID: id, ChatID: chat.ID, Channel: "shop", Seq: 2, FileID: poster.ID, CreatedAt: noon}}))
		check(t, s.SaveCommentActivations(ctx, []store.Record[event.IGCommentActivation]{{ID: id, Event: event.IGCommentActivation{UserID: userID, At: noon}}}))
		_, err := s.ClaimComment(ctx, "account", "answer/post/"+userID, id)
		check(t, err)
		check(t, s.SaveFormLogs(ctx, []store.Record[event.WAFlowLog]{{ID: id, Event: event.WAFlowLog{ID: id, Token: chat.ContactID + "/today", At: noon}}}))
		check(t, s.SaveToolRuns(ctx, []store.Record[event.ToolExecution]{{ID: id, Event: event.ToolExecution{URL: "/slots?phone=" + longForm, At: noon}}}))
		check(t, s.SaveDeadLetters(ctx, []store.DeadLetter{{ID: id, Payload: []byte("\x00\xff{\"from\":\"" + phone), CreatedAt: noon}}))
		d.value(t, fmt.Sprintf("INSERT INTO campaign_recipients (id, campaign_id, ordinal, phone, data) VALUES ('%s', 'c', %d, '%s', 'a row') RETURNING id", id, i, longForm))
		d.value(t, fmt.Sprintf("INSERT INTO outbox (seq, id, chat_id, payload) VALUES (%d, '%s', '%s', '{}') RETURNING id", i, id, chat.ID))
	}

	person, err := s.Person(ctx, chats[0].ContactID)
	check(t, err)
	exported := map[string]int{}
	check(t, s.ExportPerson(ctx, person, func(table string, _ map[string]any) error { exported[table]++; return nil }))
	tables := []string{"instagram_comment_activations", "instagram_comment_claims", "wa_flow_logs", "tool_execution_log", "dead_letters", "outbox", "campaign_recipients"}
	for _, table := range tables {
		equal(t, "the exported rows of "+table, exported[table], 1)
	}

	// As after a crash: only the database knows that the erasure was accepted.
	_, err = s.AcceptErasure(ctx, chats[0].ContactID, store.AuditEntry{Action: "erasePerson"}, noon)
	check(t, err)
	due, err := s.DueErasures(ctx, 10)
	check(t, err)
	check(t, s.ErasePerson(ctx, due[0].Person, nil))
	check(t, s.FinishPass(ctx, due[0], noon))
	for _, table := range tables {
		equal(t, "the rows left in "+table, d.counts(t, table), "1")
	}
	equal(t, "the file that both got", d.value(t, "SELECT status || ' ' || chat_id FROM files"), "stored business")
	due, err = s.DueErasures(ctx, 10)
	check(t, err)
	equal(t, "the phones and user ids that later passes know", len(due[0].Person.Senders()), 0)
}

func retentionRemovesOnlyWhatIsOld(t *testing.T, d database) {
	const day = 24 * time.Hour
	s, ctx := d.open(t), t.Context()
	const gone, back, waiting = "5531988880001", "5531988880002", "5531988880003"
	chats := map[string]store.Chat{}
	for _, phone := range []string{gone, back, waiting} {
		receiveFrom(t, s, message.Address{Phone: phone}, "first of "+phone)
		chats[phone] = receiveFrom(t, s, message.Address{Phone: phone}, "second of "+phone)
		file, err := s.BeginFile(ctx, "image/png", "photo.png")
		check(t, err)
		file.ChatID = chats[phone].ID
		_, err = s.MarkFileStored(ctx, file)
		check(t, err)
	}
	check(t, s.AtDesk(ctx, func(desk *store.Desk) error {
		desk.Save(&store.Ticket{ID: "t", ChatID: chats[waiting].ID, Status: store.TicketWaiting, OpenedAt: noon})
		return nil
	}))
	check(t, s.ChooseForContact(ctx, chats[gone].ContactID, true))

	later, err := store.Open(ctx, store.Options{URL: string(d), Key: bytes.Repeat([]byte{1}, 32), Now: func() time.Time { return noon.Add(10 * day) }})
	check(t, err)
	defer later.Close()
	again := arrival(message.Address{Phone: back}, "recent")
	again.Message.SentAt = noon.Add(9 * day)
	_, err = later.Receive(ctx, []store.Arrival{again})
	check(t, err)

	held := func(limits store.Retention) string {
		check(t, later.Expire(ctx, limits))
		return d.counts(t, "messages", "messages WHERE text <> ''", "files WHERE status = 'stored'")
	}
	equal(t, "with no limits", held(store.Retention{}), "7 7 3")
	equal(t, "within the limits", held(store.Retention{Messages: 11 * day, Media: 11 * day, Recipients: 11 * day, Notices: 11 * day}), "7 7 3")
	equal(t, "past that of media", held(store.Retention{Media: 5 * day}), "7 7 1")
	equal(t, "past that of messages", held(store.Retention{Messages: 5 * day}), "4 3 1")
	seq, err := later.LastSeq(ctx, chats[gone].ID)
	check(t, err)
	equal(t, "the last number of a chat that has lost its messages", seq, 2)

	_, err = later.ExpireContacts(ctx, 5*day, "")
	check(t, err)
	equal(t, "contacts, the inactive one, and erasures", d.counts(t, "contacts", "contacts WHERE phone = '+"+gone+"'", "erasures"), "2 0 1")
	standings, err := later.MarketingStandings(ctx, []string{back, gone})
	check(t, err)
	equal(t, "the opt-outs", fmt.Sprint(standings), "[{false false} {true false}]")
}

func mergesCanBeChained(t *testing.T, d database) {
	s, ctx := d.open(t), t.Context()
	addresses := []message.Address{{Phone: "5531988880001"}, {UserID: "BR.2"}, {Phone: "5531988880003"}}
	var chats []store.Chat
	for i, from := range addresses {
		chats = append(chats, receiveFrom(t, s, from, fmt.Sprint("before ", i)))
	}
	check(t, s.MergeContacts(ctx, chats[1].ContactID, chats[0].ContactID))
	equal(t, "the phone of one who had none", receiveFrom(t, s, addresses[1], "between").Contact.Phone, "+5531988880001")
	check(t, s.MergeContacts(ctx, chats[2].ContactID, chats[1].ContactID))
	for i, from := range addresses {
		chat := receiveFrom(t, s, from, fmt.Sprint("after ", i))
		equal(t, "the chat and contact of a later message", chat.ID+chat.ContactID, chats[i].ID+chats[2].ContactID)
		// A session still has the id that its contact had.
		check(t, s.ChangeProfile(ctx, chats[i].ContactID, flow.ProfileChange{Fields: flow.Values{fmt.Sprint("f", i): "x"}}))
	}
	profile, err := s.Profile(ctx, chats[0].ContactID)
	check(t, err)
	equal(t, "the fields", fmt.Sprint(slices.Sorted(maps.Keys(profile.Fields))), "[f0 f1 f2]")
	equal(t, "the one contact's phone", d.value(t, "SELECT string_agg(phone, ' ') FROM contacts"), "+5531988880003")
}
