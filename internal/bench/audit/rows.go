package audit

import (
	"slices"
	"time"
)

const (
	inbound  = "in"
	outbound = "out"
)

// checkRows sees that the database has what was said, once, in order, and with its last status.
func (k *check) checkRows() {
	if k.Chats > 1 {
		k.found(StoredWrongly, time.Time{}, "there are %d chats", k.Chats)
	}
	var previous int64
	for _, row := range k.Rows {
		if row.Seq != previous+1 {
			k.found(StoredWrongly, time.Time{}, "%q has the number %d, after %d", row.Text, row.Seq, previous)
		}
		previous = row.Seq
	}
	k.checkReplyRows(k.checkMessageRows())
}

// checkMessageRows returns the number that each message has in its chat.
func (k *check) checkMessageRows() map[*message]int64 {
	stored, latest := map[*message]int64{}, 0
	for _, row := range k.Rows {
		if row.Direction != inbound {
			continue
		}
		label := Parse(row.Text).Label()
		m := k.message(label)
		switch _, again := stored[m]; {
		case m == nil || m.Text != row.Text:
			k.found(StoredWrongly, time.Time{}, "%q is stored, and was not said", row.Text)
			continue
		case again:
			k.found(Doubled, m.At, "%q is stored twice", row.Text)
		case label.N < latest:
			k.found(OutOfOrder, m.At, "%q is stored after message %d", row.Text, latest)
		case row.Status != "received":
			k.found(WrongStatus, m.At, "%q is %s, not received", row.Text, row.Status)
		case m.answeredBy == Desk && m.wants != Desk && row.TicketKind != humanTicket:
			k.found(WrongTickets, m.At, "%q was said at the desk, and is in no ticket of the desk's", row.Text)
		}
		stored[m], latest = row.Seq, max(latest, label.N)
	}
	for _, m := range k.messages {
		if _, is := stored[m]; !is && m.accepted {
			k.found(Unstored, m.At, "%q was accepted, and has no row", m.Text)
		}
	}
	return stored
}

func (k *check) checkReplyRows(messages map[*message]int64) {
	var previous int64
	known := map[string]bool{}
	for _, r := range k.replies {
		if known[r.text] = true; len(r.rows) == 0 {
			k.found(Unstored, r.at, "the reply %q has no row", r.text)
			continue
		}
		seq := r.rows[0].Seq
		switch {
		case len(r.rows) > 1 && r.First != Sorry:
			k.found(Doubled, r.at, "the reply %q is stored %d times", r.text, len(r.rows))
		case len(r.rows) > len(r.copies)+r.refusals:
			k.found(Lost, r.at, "the reply %q is stored %d times, and came %d", r.text, len(r.rows), len(r.copies))
		case seq < previous:
			k.found(OutOfOrder, r.at, "the reply %q came after one that was made later", r.text)
		case slices.ContainsFunc(r.Labels, func(l Label) bool { return messages[k.message(l)] > seq }):
			k.found(OutOfOrder, r.at, "the reply %q is stored before its message", r.text)
		}
		previous = max(previous, seq)
		for _, row := range r.rows {
			if want := k.statusesOf(r); !slices.Contains(want, row.Status) {
				k.found(WrongStatus, r.at, "the reply %q is %s, not %s", r.text, row.Status, want[0])
			}
		}
	}
	for _, row := range k.Rows {
		if row.Direction != outbound || known[row.Text] {
			continue
		}
		// If it was an answer, its message has been counted as lost.
		m := k.message(Parse(row.Text).Label())
		if m == nil || m.answeredBy != "" {
			k.found(Lost, time.Time{}, "the reply %q is stored as %s, and never came", row.Text, row.Status)
		}
	}
}

// statusesOf lists what a reply's status may rightly be.
func (k *check) statusesOf(r *reply) (statuses []string) {
	if len(r.copies) > 0 {
		steps, reached := []string{"accepted", "sent", "delivered", "read"}, 0
		if k.Channel == Webchat {
			reached = 1
		}
		for _, report := range r.reports {
			reached = max(reached, slices.Index(steps, report.Status))
		}
		statuses = append(statuses, steps[reached])
	}
	if r.refusals > 0 {
		statuses = append(statuses, "failed")
	}
	return statuses
}
