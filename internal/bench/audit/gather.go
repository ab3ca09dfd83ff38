package audit

import (
	"cmp"
	"slices"
	"time"
)

type message struct {
	Event
	wants    string
	accepted bool
	// answeredBy is the speaker of its first answer.
	answeredBy string
	waited     bool
}

// A reply is all that bears one text.
type reply struct {
	Line
	text string
	// at is when it was first heard or refused.
	at       time.Time
	copies   []Event
	refusals int
	// reports are Meta's words on its copies, as the webhook took them.
	reports []Event
	rows    []Row
}

func (k *check) gatherMessages() {
	for _, e := range k.Log {
		switch e.Kind {
		case Said:
			k.messages = append(k.messages, &message{Event: e, wants: Parse(e.Text).Last})
		case Accepted:
			k.message(Parse(e.Text).Label()).accepted = true
		}
	}
	k.verdict.Messages += len(k.messages)
}

// message is nil if the customer said none with that label.
func (k *check) message(label Label) *message {
	if label.Customer != k.Customer || label.N < 1 || label.N > len(k.messages) {
		return nil
	}
	return k.messages[label.N-1]
}

func (k *check) gatherReplies() {
	got := slices.DeleteFunc(slices.Clone(k.Log), func(e Event) bool { return e.Kind != Heard && e.Kind != Refused })
	// Only the web chat numbers what it shows.
	slices.SortStableFunc(got, func(a, b Event) int { return cmp.Compare(a.Seq, b.Seq) })
	byText, byCopy := map[string]*reply{}, map[string]*reply{}
	for _, e := range got {
		r := byText[e.Text]
		if r == nil {
			r = &reply{Line: Parse(e.Text), text: e.Text, at: e.At}
			byText[e.Text], k.replies = r, append(k.replies, r)
		}
		if e.Kind == Refused {
			r.refusals++
			k.verdict.Refusals++
		} else {
			r.copies, byCopy[e.ID] = append(r.copies, e), r
			k.verdict.Replies++
		}
	}
	for _, e := range k.events(Reported) {
		if r := byCopy[e.ID]; r != nil {
			r.reports = append(r.reports, e)
		}
	}
	for _, row := range k.Rows {
		if r := byText[row.Text]; r != nil && row.Direction == outbound {
			r.rows = append(r.rows, row)
		}
	}
}
