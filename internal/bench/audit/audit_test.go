package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

const resendAfter = 10 * time.Second

var dawn = time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)

// soundDay is a conversation that keeps every promise: a burst, an order, a visit to the agent and one to the desk.
func soundDay() Conversation {
	c := Conversation{Customer: 7, Channel: WhatsApp, Chats: 1, Tickets: []Ticket{{agentTicket, "closed"}, {humanTicket, "closed"}}}
	note := func(e Event) {
		e.At = dawn.Add(time.Duration(len(c.Log)) * time.Millisecond)
		c.Log = append(c.Log, e)
	}
	for i, line := range []string{
		"> c7m1 ask", "> c7m2 order", "< bot 1 c7m1 ask", "< wait c7m2 order", "! c7m2 order", "< bot 2 c7m2 order",
		"> c7m3 agent", "> c7m4 book", "! c7m4 book", "< agent c7m3 c7m4", "> c7m5 bye", "< agent c7m5", "< back 3",
		"> c7m6 desk", "> c7m7 bye", "< desk c7m6", "< desk c7m7", "< back 4", "> c7m8 ask", "< bot 5 c7m8 ask",
	} {
		text, id := line[2:], fmt.Sprint("id", i)
		row := Row{Seq: int64(len(c.Rows) + 1), Text: text, TicketKind: humanTicket}
		switch line[0] {
		case '>':
			note(Event{Kind: Said, Text: text})
			note(Event{Kind: Accepted, Text: text})
			row.Direction, row.Status = inbound, "received"
		case '<':
			note(Event{Kind: Heard, Text: text, ID: id})
			note(Event{Kind: Reported, ID: id, Status: "read"})
			row.Direction, row.Status = outbound, "read"
		default:
			note(Event{Kind: Called, Text: text, ID: id})
			continue
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}

func (c *Conversation) event(kind, text string) *Event {
	return &c.Log[slices.IndexFunc(c.Log, func(e Event) bool { return e.Kind == kind && e.Text == text })]
}

func (c *Conversation) row(text string) *Row {
	return &c.Rows[slices.IndexFunc(c.Rows, func(r Row) bool { return r.Text == text })]
}

func (c *Conversation) forget(kind, text string) { c.event(kind, text).Kind = "" }

func (c *Conversation) dropRow(text string) {
	c.Rows = slices.DeleteFunc(c.Rows, func(r Row) bool { return r.Text == text })
	for i := range c.Rows {
		c.Rows[i].Seq = int64(i + 1)
	}
}

func (c *Conversation) addRow(direction, text, status string) {
	c.Rows = append(c.Rows, Row{Seq: int64(len(c.Rows) + 1), Direction: direction, Text: text, Status: status})
}

// addReply is one that both came and was stored.
func (c *Conversation) addReply(text string) {
	c.Log = append(c.Log, Event{Kind: Heard, Text: text, At: dawn.Add(time.Second)})
	c.addRow(outbound, text, "accepted")
}

func (c *Conversation) reword(text, to string) { c.event(Heard, text).Text, c.row(text).Text = to, to }

const last = "bot 5 c7m8 ask"

// resend has the last reply come again, and Meta's word on its first copy, at times after dawn.
func (c *Conversation) resend(flagged bool, again, word time.Duration) {
	c.row(last).Resent, c.Log[len(c.Log)-1].At = flagged, dawn.Add(word)
	c.Log = append(c.Log, Event{Kind: Heard, Text: last, ID: "again", At: dawn.Add(again)})
}

func invitation() Conversation {
	return Conversation{
		Customer: 9, Channel: WhatsApp, Chats: 1, Recipients: []string{"delivered"},
		Log:  []Event{{Kind: Listed, At: dawn}, {Kind: Heard, Text: "offer c9m0", ID: "a"}, {Kind: Reported, ID: "a", Status: "delivered"}, {Kind: Reported, ID: "a", Status: "sent"}},
		Rows: []Row{{Seq: 1, Direction: outbound, Text: "offer c9m0", Status: "delivered"}},
	}
}

func TestEachBrokenPromiseIsFoundAndNothingElse(t *testing.T) {
	const late = resendAfter + time.Second
	for name, test := range map[string]struct {
		spoil func(*Conversation)
		want  []Kind
	}{
		"nothing wrong": {func(*Conversation) {}, nil},
		"a message never accepted": {func(c *Conversation) {
			c.Log = append(c.Log, Event{Kind: Said, Text: "c7m9 ask"})
		}, []Kind{NotAccepted}},
		"a message accepted and gone": {func(c *Conversation) {
			c.Log = append(c.Log, Event{Kind: Said, Text: "c7m9 ask"}, Event{Kind: Accepted, Text: "c7m9 ask"})
		}, []Kind{Lost, Unstored}},
		"a reply stored and not sent":   {func(c *Conversation) { c.forget(Heard, last) }, []Kind{Lost}},
		"no word to wait":               {func(c *Conversation) { c.forget(Heard, "wait c7m2 order"); c.dropRow("wait c7m2 order") }, []Kind{Lost}},
		"a burst answered in part":      {func(c *Conversation) { c.reword("agent c7m3 c7m4", "agent c7m3") }, []Kind{Lost}},
		"a turn taken twice":            {func(c *Conversation) { c.addReply("bot 6 c7m8 ask") }, []Kind{Doubled}},
		"the desk and the flow both":    {func(c *Conversation) { c.addReply("bot 6 c7m7 bye") }, []Kind{Doubled}},
		"a visit ended twice":           {func(c *Conversation) { c.addReply("back 6") }, []Kind{Doubled}},
		"a message stored twice":        {func(c *Conversation) { c.addRow(inbound, "c7m8 ask", "received") }, []Kind{Doubled, OutOfOrder}},
		"a reply stored twice":          {func(c *Conversation) { c.addRow(outbound, last, "read") }, []Kind{Doubled}},
		"a second copy with no flag":    {func(c *Conversation) { c.resend(false, late, late) }, []Kind{Doubled}},
		"a second copy too soon":        {func(c *Conversation) { c.resend(true, time.Second, late) }, []Kind{BlindResend}},
		"a second copy despite a word":  {func(c *Conversation) { c.resend(true, late, time.Second) }, []Kind{BlindResend}},
		"a second copy that is allowed": {func(c *Conversation) { c.resend(true, late, late) }, nil},
		"replies that overtake": {func(c *Conversation) {
			a, b := c.event(Heard, "desk c7m6"), c.event(Heard, "desk c7m7")
			*a, *b = *b, *a
		}, []Kind{Misrouted, OutOfOrder}},
		"messages stored the wrong way round": {func(c *Conversation) {
			c.Rows[0].Text, c.Rows[1].Text = c.Rows[1].Text, c.Rows[0].Text
		}, []Kind{OutOfOrder}},
		"a session that forgot":          {func(c *Conversation) { c.reword(last, "bot 1 c7m8 ask") }, []Kind{Miscounted}},
		"the agent answers for the desk": {func(c *Conversation) { c.reword("desk c7m7", "agent c7m7") }, []Kind{Misrouted}},
		"somebody else's reply":          {func(c *Conversation) { c.addReply("agent c8m1") }, []Kind{Misrouted}},
		"a reply in no script":           {func(c *Conversation) { c.addReply("Something went wrong.") }, []Kind{Misrouted}},
		"a message with no row":          {func(c *Conversation) { c.dropRow("c7m1 ask") }, []Kind{Unstored}},
		"a reply with no row":            {func(c *Conversation) { c.dropRow(last) }, []Kind{Unstored}},
		"a row of nobody's":              {func(c *Conversation) { c.addRow(inbound, "c7m99 ask", "received") }, []Kind{StoredWrongly}},
		"a gap in the numbers":           {func(c *Conversation) { c.row(last).Seq++ }, []Kind{StoredWrongly}},
		"two chats":                      {func(c *Conversation) { c.Chats++ }, []Kind{StoredWrongly}},
		"a status that is behind":        {func(c *Conversation) { c.row(last).Status = "delivered" }, []Kind{WrongStatus}},
		"a status that is made up":       {func(c *Conversation) { c.Log[len(c.Log)-1].Status = "sent" }, []Kind{WrongStatus}},
		"a message never routed":         {func(c *Conversation) { c.row("c7m8 ask").Status = "pending" }, []Kind{WrongStatus}},
		"a refusal that is not shown":    {func(c *Conversation) { c.event(Heard, last).Kind = Refused }, []Kind{WrongStatus}},
		"a refusal that is shown":        {func(c *Conversation) { c.event(Heard, last).Kind, c.row(last).Status = Refused, "failed" }, nil},
		"a second ticket":                {func(c *Conversation) { c.Tickets = append(c.Tickets, c.Tickets[1]) }, []Kind{WrongTickets}},
		"no ticket for the agent":        {func(c *Conversation) { c.Tickets = c.Tickets[1:] }, []Kind{WrongTickets}},
		"a ticket left open":             {func(c *Conversation) { c.Tickets[0].Status = "active" }, []Kind{WrongTickets}},
		"a message outside its ticket":   {func(c *Conversation) { c.row("c7m7 bye").TicketKind = "" }, []Kind{WrongTickets}},
		"an order never placed":          {func(c *Conversation) { c.forget(Called, "c7m2 order") }, []Kind{WrongEffects}},
		"an order under a second key": {func(c *Conversation) {
			c.Log = append(c.Log, Event{Kind: Called, Text: "c7m2 order", ID: "other"})
		}, []Kind{WrongEffects}},
		"an order again under its key": {func(c *Conversation) { c.Log = append(c.Log, *c.event(Called, "c7m2 order")) }, nil},
		"an agent's call made again":   {func(c *Conversation) { c.Log = append(c.Log, *c.event(Called, "c7m4 book")) }, []Kind{WrongEffects}},
		"one key for two orders": {func(c *Conversation) {
			c.event(Called, "c7m4 book").ID = c.event(Called, "c7m2 order").ID
		}, []Kind{WrongEffects}},
		"two fallbacks, and a call never made": {func(c *Conversation) {
			c.forget(Called, "c7m4 book")
			c.addReply(Sorry)
			c.addReply(Sorry)
		}, nil},
		"an offer":               {func(c *Conversation) { *c = invitation() }, nil},
		"an offer to a stranger": {func(c *Conversation) { c.addReply("offer c7m0") }, []Kind{Misrouted}},
		"an offer sent twice": {func(c *Conversation) {
			*c = invitation()
			c.Log = append(c.Log, c.Log[1])
		}, []Kind{Doubled}},
		"an offer never sent": {func(c *Conversation) {
			*c = invitation()
			c.Log, c.Rows = c.Log[:1], nil
		}, []Kind{Lost}},
		"a recipient who is behind": {func(c *Conversation) {
			*c = invitation()
			c.Recipients[0] = "queued"
		}, []Kind{WrongStatus}},
	} {
		t.Run(name, func(t *testing.T) {
			c, verdict := soundDay(), Verdict{}
			test.spoil(&c)
			verdict.Check(c, resendAfter)
			if got := slices.Sorted(maps.Keys(verdict.Broken)); !slices.Equal(got, test.want) || verdict.Kept() != (test.want == nil) {
				t.Errorf("found %q, want %q: %v", got, test.want, verdict.Examples)
			}
		})
	}
}

func TestWhatIsAllowedIsCountedApart(t *testing.T) {
	c, v := soundDay(), Verdict{}
	c.resend(true, time.Minute, time.Minute)
	c.Log = append(c.Log, *c.event(Called, "c7m2 order"))
	v.Check(c, resendAfter)
	v.Check(invitation(), resendAfter)
	got := []int{v.Messages, v.Replies, v.Tickets, v.ToolEffects, v.Offers, v.FlaggedCopies, v.RepeatedCalls}
	if want := []int{8, 12, 2, 2, 1, 1, 1}; !slices.Equal(got, want) || !v.Kept() {
		t.Errorf("counted %v, want %v: %v", got, want, v.Examples)
	}
}

func TestTheWebChatIsReadInTheOrderThatItShows(t *testing.T) {
	c, v := soundDay(), Verdict{}
	c.Channel, c.Log = Webchat, slices.DeleteFunc(c.Log, func(e Event) bool { return e.Kind == Reported })
	for i, row := range c.Rows {
		if row.Direction == outbound {
			c.event(Heard, row.Text).Seq, c.Rows[i].Status = row.Seq, "sent"
		}
	}
	a, b := c.event(Heard, "bot 1 c7m1 ask"), c.event(Heard, last)
	*a, *b = *b, *a
	if v.Check(c, resendAfter); !v.Kept() {
		t.Error(v.Examples)
	}
}

func TestAVerdictCountsAllAndKeepsAFew(t *testing.T) {
	var v Verdict
	for range 100 {
		c := soundDay()
		c.forget(Heard, last)
		v.Check(c, resendAfter)
	}
	if v.Broken[Lost] != 100 || len(v.Examples) != maxExamples || !strings.Contains(v.Examples[0].Detail, `customer 7 on whatsapp: "c7m8 ask"`) {
		t.Errorf("%v: %v", v.Broken, v.Examples)
	}
}
