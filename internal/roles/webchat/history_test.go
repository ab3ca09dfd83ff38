package webchat

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

func horizon() time.Time { return time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC) }

// rowsOf reads rows such as "1 in received, 2 out pending old". Each has its number for its text.
func rowsOf(text string) (rows []store.Message) {
	for one := range strings.SplitSeq(text, ",") {
		words := strings.Fields(one)
		row := store.Message{
			Direction: words[1], Status: message.Status(words[2]), Type: "text", Text: words[0],
			Content: fmt.Sprintf(`{"text": %q}`, words[0]), CreatedAt: horizon().Add(time.Second),
		}
		_, _ = fmt.Sscan(words[0], &row.Seq)
		for _, mark := range words[3:] {
			switch mark {
			case "old":
				row.CreatedAt = horizon().Add(-time.Hour)
			case "justRouted":
				row.StatusAt = horizon().Add(time.Second)
			case "revoked":
				row.RevokedAt = horizon()
			default:
				row.Type = mark
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func describe(p page) string {
	var shown []string
	for _, item := range p.Items {
		if item.Seq == 0 {
			item.Content.Text += "?"
		}
		shown = append(shown, item.Content.Text)
	}
	return fmt.Sprintf("%v cursor %d incomplete %t", shown, p.Cursor, p.incomplete)
}

func TestTheCursorStopsBeforeWhatMayStillCome(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"nothing is missing":                  {"1 in received, 2 out sent, 3 out read", "[1 2 3] cursor 3 incomplete false"},
		"a fresh gap":                         {"1 in received, 3 out sent", "[1 3] cursor 1 incomplete true"},
		"a gap that will never fill":          {"1 in received old, 3 out sent old, 4 in received", "[1 3 4] cursor 4 incomplete false"},
		"an old message that was routed late": {"2 in received old justRouted", "[2] cursor 0 incomplete true"},
		"a provisional number":                {"1 in received, 2 in pending, 2 out sent, 4 out sent", "[1 2 4 2?] cursor 2 incomplete true"},
		"a reply in its pause":                {"1 in received, 2 out pending, 3 out sent, 4 in received", "[1 4] cursor 1 incomplete true"},
		"statuses lost with Redis":            {"1 in pending old, 2 out pending old, 3 out sent", "[1 2 3] cursor 3 incomplete false"},
		"rows that are no messages":           {"1 out failed, 2 in received reaction, 3 in received revoked, 4 out sent", "[4] cursor 4 incomplete false"},
	} {
		if got := describe(new(Gateway).assemble(rowsOf(c.rows), 0, horizon())); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

type storedRows struct {
	Store
	rows []store.Message
}

func (s storedRows) MessagesAfter(_ context.Context, _ string, seq int64, limit int) ([]store.Message, error) {
	rows := slices.DeleteFunc(slices.Clone(s.rows), func(row store.Message) bool { return row.Seq <= seq })
	return rows[:min(limit, len(rows))], nil
}

func (s storedRows) MessagesBefore(_ context.Context, _ string, seq int64, limit int) ([]store.Message, error) {
	rows := slices.DeleteFunc(slices.Clone(s.rows), func(row store.Message) bool { return row.Seq >= seq })
	slices.Reverse(rows)
	return rows[:min(limit, len(rows))], nil
}

func TestPagingEitherWayGivesEveryMessageOnce(t *testing.T) {
	var rows []string
	for seq := 1; seq <= 450; seq++ {
		status := "sent"
		if seq > 120 && seq <= 370 {
			status = "failed" // whole pages of them
		}
		if rows = append(rows, fmt.Sprint(seq, " out ", status)); seq == pageSize {
			rows = append(rows, fmt.Sprint(seq, " in pending old"))
		}
	}
	g := &Gateway{Options: Options{Store: storedRows{rows: rowsOf(strings.Join(rows, ","))}}}

	var forwards, backwards []item
	for p := (page{More: true}); p.More; forwards = append(forwards, p.Items...) {
		p, _ = g.readForwards(t.Context(), "chat", p.Cursor, horizon())
	}
	for before, more := int64(latest), true; more; before = backwards[0].Seq {
		p, _ := g.readBackwards(t.Context(), "chat", before, horizon())
		if backwards, more = append(p.Items, backwards...), p.More; before == latest && p.Cursor != 450 {
			t.Errorf("the latest page has the cursor %d", p.Cursor)
		}
	}
	if len(forwards) != 201 || describe(page{Items: forwards}) != describe(page{Items: backwards}) {
		t.Errorf("forwards: %s\nbackwards: %s", describe(page{Items: forwards}), describe(page{Items: backwards}))
	}
}

func TestRemindersSlowDownUntilTheCursorMoves(t *testing.T) {
	var r reminders
	now := horizon()
	waitAfter := func(cursor int64) time.Duration {
		read := now
		r.note(visitor{ID: "v"}, page{Cursor: cursor, incomplete: true}, now)
		for len(r.take(now)) == 0 {
			now = now.Add(reminderTick)
		}
		return now.Sub(read)
	}
	var waits []time.Duration
	for _, cursor := range []int64{1, 1, 1, 1, 1, 1, 1, 1, 2} {
		waits = append(waits, waitAfter(cursor))
	}
	if got := fmt.Sprint(waits); got != "[250ms 500ms 1s 2s 4s 8s 10s 10s 250ms]" {
		t.Errorf("the waits were %s", got)
	}
	r.note(visitor{ID: "v"}, page{Cursor: 3}, now)
	if due := r.take(now.Add(time.Minute)); len(due)+len(r.of) > 0 {
		t.Errorf("after a whole history, %v are due and %v are kept", due, r.of)
	}
}
