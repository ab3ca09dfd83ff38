package store_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/store"
)

var aroundNoon = report.Span{From: noon.Add(-time.Hour).UnixMilli(), To: noon.Add(time.Hour).UnixMilli()}

// totals counts the backlog, and gives what some topics then have.
func totals(t *testing.T, s *store.Store, topics ...string) (all string) {
	t.Helper()
	left, err := s.CountBacklog(t.Context(), nil)
	check(t, err)
	equal(t, "what is left", left, 0)
	for _, topic := range topics {
		counts, err := s.Totals(t.Context(), topic, aroundNoon)
		check(t, err)
		all += strings.TrimPrefix(fmt.Sprint(counts), "map")
	}
	return all
}

// longName cannot be compressed to fit an index.
func longName() (name string) {
	for range 400 {
		name += rand.Text()
	}
	return name
}

func aLongNameHoldsUpNoReport(t *testing.T, d database) {
	s, name := d.open(t), longName()
	trace := fmt.Appendf(nil, `{"steps":[{"flow":"f","block":%[1]q,"exit":"next"},{"flow":"f","block":%[1]q}]}`, name)
	check(t, s.SaveTurns(t.Context(), []store.Record[event.FlowTurn]{
		{Event: event.FlowTurn{ID: "long", Trace: trace, At: noon}}, {Event: event.FlowTurn{ID: "unreadable", Trace: []byte("["), At: noon}},
	}))
	check(t, s.SaveOccurrences(t.Context(), []store.Record[event.Analytics]{{ID: "e", Event: event.Analytics{Name: name, At: noon}}}))
	equal(t, "the arrow", totals(t, s, report.Arrows("f")), fmt.Sprintf("[{%[1]s %[1]s}:1]", name[:200]))
	equal(t, "the event", d.value(t, "SELECT name FROM event_occurrences"), name[:200])
}

func reportsCoverWhatAnUpgradeFinds(t *testing.T, d database) {
	const beforeReports = 14
	db := d.connect(t)
	check(t, store.MigrateTo(t.Context(), db, !strings.HasPrefix(string(d), "sqlite:"), beforeReports))
	_, err := db.Exec(strings.ReplaceAll(`
		INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, status, created_at) VALUES
			('m1', 'c', 'shop', 1, 'in', 'text', '', '{}', 'received', :noon), ('m2', 'c', 'shop', 2, 'out', 'text', '', '{}', 'read', :noon),
			('m3', 'd', 'shop', 1, 'in', 'reaction', '', '{}', 'received', :noon);
		INSERT INTO event_occurrences VALUES ('e', '', '`+longName()+`', '{}', :noon);
		INSERT INTO flow_turns (chat_id, created_at, id, kind, trace) VALUES ('c', :noon, 't', 'userInput', '{"steps":[{"flow":"f","block":"a"}]}');
		INSERT INTO tickets (id, number, chat_id, kind, open_reason, status, queue, priority, opened_at, first_response_breached, resolution_breached,
			unread, told_position, tags, updated_at) VALUES ('k', 1, 'c', 'human', 'human_handoff', 'waiting', '', 0, :noon, FALSE, FALSE, 0, 0, '[]', :noon)`,
		":noon", "'2027-03-09 12:00:00+00:00'"))
	check(t, err)
	check(t, db.Close())

	s := d.open(t)
	check(t, s.PruneRecords(t.Context(), noon.Add(time.Hour)))
	equal(t, "the tallies", totals(t, s, report.Messages, report.Conversations, report.Blocks("f")), "[{shop in}:2 {shop out}:1][{shop people}:1][{a entered}:1]")
	equal(t, "turns and timed tickets", d.counts(t, "flow_turns", "report_tickets"), "0 1")
}

func aCountThatFailsLeavesNoTrace(t *testing.T, d database) {
	s, db := d.open(t), d.connect(t)
	defer db.Close()
	receiveFrom(t, s, message.Address{Phone: "5531988880001"}, "hello")
	left, err := s.CountBacklog(t.Context(), time.After(0))
	check(t, err)
	equal(t, "rows left by one who gives up at once", left, 1)

	// The tallies are the last to be written.
	_, err = db.Exec("ALTER TABLE report_tallies RENAME TO away")
	check(t, err)
	_, err = s.CountBacklog(t.Context(), nil)
	equal(t, "whether it failed", err != nil, true)
	_, err = db.Exec("ALTER TABLE away RENAME TO report_tallies")
	check(t, err)
	equal(t, "the tallies", totals(t, s, report.Messages, report.Conversations), "[{shop in}:1][{shop flow}:1]")
}

func aPriceIsCountedOnceOnDelivery(t *testing.T, d database) {
	s := d.open(t)
	price := &message.Pricing{Category: "marketing", Billable: true}
	sent, delivered := store.Progress{Status: message.Sent, Pricing: price}, store.Progress{Status: message.Delivered, Pricing: price}
	read, failed := store.Progress{Status: message.Read}, store.Progress{Status: message.Failed}
	for id, news := range map[string][]store.Progress{
		"repeated": {sent, delivered, delivered, read, sent}, "priced last": {read, sent}, "delivery skipped": {sent, read},
		"failed": {sent, failed}, "on its way": {sent}, "never priced": {read},
	} {
		for _, p := range news {
			check(t, s.SaveOutbound(t.Context(), []store.Message{{ID: id, ChatID: id, Channel: "shop", CreatedAt: noon}}))
			p.MessageID, p.At = id, noon
			_, err := s.Advance(t.Context(), []store.Progress{p})
			check(t, err)
		}
	}
	equal(t, "the tallies", totals(t, s, report.Messages, report.Billed, report.Free), "[{shop out}:6][{shop marketing}:3][]")
}
