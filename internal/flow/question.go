package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/message"
)

// question is what the customer has been asked and offered.
type question struct {
	// Mark is in the id of each of its buttons.
	Mark string `json:"mark,omitempty"`
	// Prompt is the message to repeat: the last with options, else the last of
	// all. It lacks its Buttons, which are made from Options.
	Prompt  *Message `json:"prompt,omitempty"`
	Options []option `json:"options,omitempty"`
	// First is where the prompt's own options start.
	First    int  `json:"first,omitempty"`
	Paged    bool `json:"paged,omitempty"`
	Page     int  `json:"page,omitempty"`
	Attempts int  `json:"attempts,omitempty"`
}

type option struct {
	message.Button
	// Item holds, under itemName, the item of a list that the option stands for.
	Item   Values `json:"item,omitempty"`
	Value  string `json:"value,omitempty"`
	Secret bool   `json:"secret,omitempty"`
}

// On the wire a button's id is ~MARK:ID, and that of the row that turns the page ~MARK>PAGE.
const (
	markLength = 6
	optionSign = ':'
	pageSign   = '>'

	// maxRows is how many rows a WhatsApp list has.
	maxRows  = 10
	pageSize = maxRows - 1
)

func splitID(wire string) (mark string, sign byte, rest string) {
	const signAt = 1 + markLength
	if len(wire) <= signAt || wire[0] != '~' || wire[signAt] != optionSign && wire[signAt] != pageSign {
		return "", 0, wire
	}
	return wire[1:signAt], wire[signAt], wire[signAt+1:]
}

// OptionID gives the author's id of a button that a flow sent. For the row
// that turns a page, it gives nothing.
func OptionID(wire string) string {
	if _, sign, id := splitID(wire); sign != pageSign {
		return id
	}
	return ""
}

func wireID(mark string, sign byte, rest string) string {
	return "~" + mark + string(rune(sign)) + rest
}

func (r *runner) question() *question {
	if r.state.Question == nil {
		r.state.Question = &question{}
	}
	return r.state.Question
}

// mark returns that of the question being put together.
func (r *runner) mark() string {
	q := r.question()
	if q.Mark == "" {
		const marks = 36 * 36 * 36 * 36 * 36 * 36
		q.Mark = strconv.FormatUint(marks+r.random().Uint64N(marks), 36)[1:]
	}
	return q.Mark
}

// page returns the range of the options on show and, if there are more, the
// page that the last row turns to, from 1.
func (q *question) page() (from, to, next int) {
	if !q.Paged {
		return q.First, len(q.Options), 0
	}
	from = q.First + q.Page*pageSize
	if from+pageSize >= len(q.Options) {
		return from, len(q.Options), 1
	}
	return from, from + pageSize, q.Page + 2
}

func (r *runner) pageLabel(next int) string {
	if next == 1 {
		return r.top().flow.locale.Phrase("back")
	}
	return r.top().flow.locale.Phrase("more")
}

// match relates a message to the question, which may be nil.
func (q *question) match(h *heard, tap string, byNumber bool, r *runner) {
	mark, sign, id := splitID(tap)
	if mark != "" && (q == nil || mark != q.Mark) {
		h.Stale = true
		return
	}
	if sign == pageSign {
		page, _ := strconv.Atoi(id)
		if pages := (len(q.Options) - q.First + pageSize - 1) / pageSize; q.Paged && page >= 1 && page <= pages {
			h.Page = page
		} else {
			h.Stale = true
		}
		return
	}
	h.Choice = id
	switch {
	case q == nil || len(q.Options) == 0:
	case tap != "":
		// Of two messages that offer one id, the later counts.
		for i, o := range q.Options {
			if o.ID == id {
				h.Picked = i + 1
			}
		}
	default:
		q.matchTyped(h, byNumber, r)
	}
	if h.Picked > 0 {
		h.Choice, h.Secret = q.Options[h.Picked-1].ID, q.Options[h.Picked-1].Secret
	}
}

// matchAsTyped turns a chosen option into the text that it stands for. Typing
// chooses one only by its number in a list, or in a menu so long that a channel numbers it.
func (q *question) matchAsTyped(h *heard, tap string, r *runner) {
	if tap == "" {
		_, err := strconv.ParseUint(strings.TrimSpace(h.Text), 10, 16)
		if err != nil || q == nil || q.Prompt == nil || q.Paged || !q.Prompt.List && len(q.Options)-q.First <= maxRows {
			return
		}
	}
	q.match(h, tap, true, r)
	if _, sign, id := splitID(tap); h.Stale && sign == optionSign {
		h.Choice, h.Stale = id, false
	}
	if h.Text = cmp.Or(h.Choice, h.Text); h.Picked > 0 {
		h.Text, h.Picked = cmp.Or(q.Options[h.Picked-1].Value, h.Text), 0
	}
}

func (q *question) matchTyped(h *heard, byNumber bool, r *runner) {
	from, to, next := q.page()
	labels := make([]string, 0, to-from+1)
	for _, o := range q.Options[from:to] {
		labels = append(labels, o.Title)
	}
	if next > 0 {
		labels = append(labels, r.pageLabel(next))
	}
	i, shown := answer.Choice(h.Text, labels)
	// A title wins over a position, even from another page or an earlier message.
	if !shown || !byNumber || len(q.Options) > to-from {
		if titled := q.titled(h.Text); titled > 0 {
			h.Picked = titled
			return
		}
	}
	switch {
	case !shown:
	case !byNumber && foldKeyword(labels[i]) != foldKeyword(h.Text):
	case from+i == to:
		h.Page = next
	default:
		h.Picked = from + i + 1
	}
}

// titled returns, from 1, the only option with that title, or else 0.
func (q *question) titled(text string) (found int) {
	said := foldKeyword(text)
	for i, o := range q.Options {
		if foldKeyword(o.Title) != said {
			continue
		}
		if found > 0 && q.Options[found-1].ID != o.ID {
			return 0
		}
		found = i + 1
	}
	return found
}

// show gives the prompt with the buttons of the current page.
func (r *runner) show(q *question) Message {
	m := *q.Prompt
	from, to, next := q.page()
	if from == to || len(m.Cards) > 0 {
		return m
	}
	m.Buttons = wireButtons(q.Mark, q.Options[from:to], false)
	if next > 0 {
		m.Buttons = append(m.Buttons, message.Button{ID: wireID(q.Mark, pageSign, strconv.Itoa(next)), Title: r.pageLabel(next)})
	}
	if m.Masked != nil {
		m.Masked = new(*m.Masked)
		m.Masked.Buttons = slices.Concat(wireButtons(q.Mark, q.Options[from:to], true), m.Buttons[to-from:])
	}
	return m
}

func wireButtons(mark string, options []option, masking bool) []message.Button {
	var buttons []message.Button
	for _, o := range options {
		if masking && o.Secret {
			o.Button = message.Button{ID: Mask, Title: Mask}
		}
		o.ID = wireID(mark, optionSign, o.ID)
		buttons = append(buttons, o.Button)
	}
	return buttons
}

func (r *runner) askAgain() error {
	q := r.state.Question
	if q == nil || q.Prompt == nil {
		return nil
	}
	m := r.show(q)
	m.PauseMS, m.Typing, m.Quote = 0, false, ""
	return r.emit(m)
}

// remark sends a text that is no part of the question: the author's own or,
// if that is missing or blank, a built-in one.
func (r *runner) remark(text template, phrase string) (own bool, err error) {
	m, _, err := paint(r, func(p *painter) message.Content { return message.Content{Text: p.text(text)} })
	if err != nil {
		return false, err
	}
	if own = strings.TrimSpace(m.Text) != ""; !own {
		m = Message{Content: message.Content{Text: r.top().flow.locale.Phrase(phrase)}}
	}
	return own, r.emit(m)
}

func (r *runner) emit(m Message) error {
	if r.Spent.Messages++; r.Spent.Messages > MaxMessages {
		return overrun{MaxMessages, "messages"}
	}
	m.Step = r.step()
	r.turn.Messages = append(r.turn.Messages, m)
	return nil
}
