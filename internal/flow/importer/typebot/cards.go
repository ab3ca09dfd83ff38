package typebot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

type card struct {
	ImageURL, Title, Description string
	Paths                        []cardPath
	Options                      struct {
		InternalValue    scalar
		DisplayCondition displayCondition
	}
}

type cardPath struct{ Text, OutgoingEdgeID string }

type cardField struct{ Field, VariableID string }

func (k card) field(name string, path cardPath) string {
	return map[string]string{
		"Image URL": k.ImageURL, "Title": k.Title, "Description": k.Description, "Button": path.Text, "Internal Value": string(k.Options.InternalValue),
	}[name]
}

// offer is a card, and when it is shown.
type offer struct {
	card flow.Card
	when string
}

// showCards sends one row, or a message for each card if some may be hidden.
func (c *converter) showCards(offers []offer) {
	c.resumeHere()
	var row []flow.Card
	for _, o := range offers {
		row = append(row, o.card)
	}
	if !slices.ContainsFunc(offers, func(o offer) bool { return o.when != "" }) {
		c.act(flow.Action{Send: &flow.Send{Cards: row}})
		return
	}
	for _, o := range offers {
		c.act(flow.Action{When: o.when, Send: &flow.Send{Cards: []flow.Card{o.card}}})
	}
}

func (c *converter) cards() error {
	var o struct{ SaveResponseMapping []cardField }
	var cards []card
	if err := cmp.Or(decode(c.step.Options, &o), decode(c.step.Items, &cards)); err != nil {
		return err
	}
	if len(cards) == 0 {
		c.leaveOut("It has no cards, and was left out.", "Add some here, if they are wanted.")
		return nil
	}
	if name := loneVariable(cards[0].Title); len(cards) == 1 && c.declared[name] && !c.named(name).kind.within(text|number) {
		c.cardsFromLists(cards[0], o.SaveResponseMapping)
		return nil
	}
	idOf := func(card, path int) string { return fmt.Sprintf("card%d-%d", card+1, path+1) }
	offers := make([]offer, len(cards))
	for n, k := range cards {
		title := c.titleOr(k.Title, strconv.Itoa(n+1))
		offers[n] = offer{when: c.shown(k.Options.DisplayCondition), card: flow.Card{Title: title, Text: c.template(k.Description), ImageURL: c.template(k.ImageURL)}}
		if len(k.Paths) == 0 {
			cards[n].Paths = []cardPath{{Text: k.Title}}
		}
		for p, path := range cards[n].Paths {
			offers[n].card.Buttons = append(offers[n].card.Buttons, flow.Button{ID: idOf(n, p), Title: c.titleOr(path.Text, strconv.Itoa(p+1)), Value: title})
		}
	}
	c.showCards(offers)
	c.ask(&flow.Wait{Type: "choice"}, "")
	c.keep("", answerOf(text))
	for n, k := range cards {
		for p, path := range k.Paths {
			saved := flow.Values{}
			for _, m := range o.SaveResponseMapping {
				c.add(saved, m.VariableID, c.expression(k.field(m.Field, path)))
			}
			if len(saved) > 0 {
				c.compute(flow.Action{When: "input.choice == " + importer.Quote(idOf(n, p)), Set: saved})
			}
		}
	}
	c.heard()
	for n, k := range cards {
		for p, path := range k.Paths {
			c.exitOnChoice(idOf(n, p), path.OutgoingEdgeID)
		}
	}
	return nil
}

// cardsFromLists offers the titles as options, as cards cannot be made from a list.
func (c *converter) cardsFromLists(k card, mapping []cardField) {
	titles := c.named(loneVariable(k.Title))
	of := func(title value, source string) value {
		if name := loneVariable(source); c.declared[name] && !c.named(name).kind.within(text|number) {
			return sameIndex(title, titles, c.named(name))
		}
		return c.expression(source)
	}
	options := &flow.Options{From: titlesIn(titles)}
	if strings.TrimSpace(k.Description) != "" {
		options.Description = of(value{code: "item", kind: text}, k.Description).code
	}
	c.offerList(options)
	c.ask(&flow.Wait{Type: "choice"}, "")
	c.keep("", answerOf(text))
	first, saved := append(k.Paths, cardPath{})[0], flow.Values{}
	for _, m := range mapping {
		c.add(saved, m.VariableID, of(answerOf(text), k.field(m.Field, first)))
	}
	c.set(saved)
	c.heard()
	if first.OutgoingEdgeID != "" {
		c.leaveFor(c.follow(first.OutgoingEdgeID))
	}
	if len(k.Paths) > 1 {
		c.todo("Cards from lists became options, with no picture, and each does what the card's first button did.", "Ask next what the other buttons offered.")
	} else {
		c.remark("Cards from lists became options, with no picture.")
	}
}
