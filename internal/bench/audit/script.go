package audit

import (
	"fmt"
	"strconv"
	"strings"
)

// What a customer can want. A message is its label and one of these: "c12m7 order".
const (
	// Ask is answered by whoever has the conversation.
	Ask = "ask"
	// Order has the flow call a tool, and Book the agent.
	Order = "order"
	Book  = "book"
	// Bye ends a visit to the agent or the desk.
	Bye = "bye"
)

// Who can speak. A reply starts with one of these, and has the labels of the messages that it answers.
const (
	// Bot is the flow, which counts its turns: "bot 5 c12m7 ask".
	Bot = "bot"
	// Agent may answer several messages at once. As a customer's word, it asks for the agent.
	Agent = "agent"
	// Desk is a person. As a customer's word, it asks for one.
	Desk = "desk"

	// Wait comes before the flow calls a tool, and answers nothing.
	Wait = "wait"
	// Back is a turn of the flow's that ends a visit: "back 6".
	Back = "back"
	// Sorry is the agent's fallback, and the only reply that can rightly be made twice.
	Sorry = "sorry"
	// Offer is the campaign's message: "offer c300m0".
	Offer = "offer"
)

// Label names a customer's nth message.
type Label struct{ Customer, N int }

func (l Label) String() string { return fmt.Sprintf("c%dm%d", l.Customer, l.N) }

// Line is a message or a reply, taken apart.
type Line struct {
	// First is a reply's speaker, and Last what a message wants.
	First, Last string
	// Count is the flow's, or 0.
	Count  int
	Labels []Label
}

// Parse takes any text.
func Parse(text string) (line Line) {
	for i, word := range strings.Fields(text) {
		if line.Last = word; i == 0 {
			line.First = word
		}
		if label, is := parseLabel(word); is {
			line.Labels = append(line.Labels, label)
		} else if i == 1 {
			line.Count, _ = strconv.Atoi(word) // any other word is no count
		}
	}
	return line
}

// Label is the first that the line has, or a zero one.
func (l Line) Label() Label {
	if len(l.Labels) == 0 {
		return Label{}
	}
	return l.Labels[0]
}

// Answers lists the messages that a reply answers.
func (l Line) Answers() []Label {
	if l.First == Wait || l.First == Offer {
		return nil
	}
	return l.Labels
}

func parseLabel(word string) (Label, bool) {
	rest, marked := strings.CutPrefix(word, "c")
	before, after, cut := strings.Cut(rest, "m")
	if !marked || !cut {
		return Label{}, false
	}
	customer, err := strconv.Atoi(before)
	if err != nil {
		return Label{}, false
	}
	n, err := strconv.Atoi(after)
	return Label{customer, n}, err == nil
}
