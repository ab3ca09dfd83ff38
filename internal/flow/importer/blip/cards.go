package blip

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/flowai/flowai/internal/flow"
)

// cards sends a carousel. Authors fill a fixed number of cards from a list that may be
// shorter, and a blank card is an error here: then those that are whole go one by one.
func (s *scope) cards(items []node) []flow.Action {
	var cards []flow.Card
	var tests []string
	taken := map[string]bool{}
	for i, item := range items {
		card, required := s.card(item, i+1, taken)
		cards, tests = append(cards, card), append(tests, cmp.Or(s.unlessBlank(required...), always))
	}
	whole := allOf(tests...)
	if len(cards) == 0 {
		return nil
	} else if whole == always {
		return send(flow.Send{Cards: cards})
	}
	s.remark("A card whose title, button or link comes out blank is not sent.")
	complete := s.helperVariable("cards_complete", false)
	actions := []flow.Action{{Set: flow.Values{complete: whole}}, {When: complete, Send: &flow.Send{Cards: cards}}}
	for i := range cards {
		actions = append(actions, flow.Action{When: allOf("!"+complete, tests[i]), Send: &flow.Send{Cards: slices.Clone(cards[i : i+1])}})
	}
	return actions
}

// card also gives the texts that must not come out blank.
func (s *scope) card(item node, number int, taken map[string]bool) (card flow.Card, required []string) {
	header := item.get("header", "value")
	title, text := header.get("title").text(), header.get("text").text()
	if !header.isObject() {
		title = header.text()
	} else if item.get("header", "type").word() == mediaLink {
		card.ImageURL = s.template(header.get("uri").word())
	}
	if s.template(title) == "" {
		title, text = text, ""
	}
	card.Title, card.Text, required = cmp.Or(s.template(title), strconv.Itoa(number)), s.template(text), []string{title}
	var replies []any
	for _, o := range item.get("options").items() {
		if label := o.get("label", "value"); !label.isObject() {
			replies, required = append(replies, o.value), append(required, label.text())
		} else {
			required = append(required, label.get("uri").word(), cmp.Or(label.get("title").word(), label.get("text").word()))
			s.addLink(&card, label)
		}
	}
	card.Buttons = s.buttons(s.options(node{replies}), taken)
	return card, required
}

// addLink writes a card's second link in its text, as it has room for one.
func (s *scope) addLink(card *flow.Card, link node) {
	url := s.template(link.get("uri").word())
	title := cmp.Or(s.template(link.get("title").word()), s.template(link.get("text").word()), url)
	switch {
	case url == "":
		s.todo("Add the link.", "A link on a card has no address, and was left out.")
	case card.Link == nil:
		card.Link = &flow.Link{URL: url, Title: title}
	default:
		card.Text = lines(card.Text, title+": "+url)
	}
}
