package typebot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// item is a button or a picture.
type item struct {
	Content, Title, Value   scalar
	Description, PictureSrc string
	OutgoingEdgeID          string
	DisplayCondition        displayCondition
}

type displayCondition struct {
	IsEnabled bool
	Condition *condition
}

func (i item) title() string { return strings.TrimSpace(string(cmp.Or(i.Content, i.Title))) }
func (i item) answer() string {
	return cmp.Or(string(i.Value), string(i.Content), string(i.Title), i.PictureSrc)
}

// shown gives "" for an item that always is.
func (c *converter) shown(d displayCondition) string {
	if !d.IsEnabled || d.Condition == nil {
		return ""
	}
	return c.condition(*d.Condition)
}

type choiceOptions struct {
	VariableID, DynamicVariableID string
	IsMultipleChoice              bool
	DynamicItems                  struct {
		IsEnabled                                bool
		TitlesVariableID, DescriptionsVariableID string
	}
}

func (c *converter) choice() error {
	var o choiceOptions
	var items []item
	if err := cmp.Or(decode(c.step.Options, &o), decode(c.step.Items, &items)); err != nil {
		return err
	}
	items = slices.DeleteFunc(items, func(i item) bool { return i.title() == "" && i.PictureSrc == "" })
	if o.DynamicItems.IsEnabled {
		o.DynamicVariableID = o.DynamicItems.TitlesVariableID
		c.remark("Options from a list have no pictures here.")
	}
	switch {
	case o.DynamicVariableID == "" && (len(items) == 0 || len(items) > flow.MaxOptions):
		c.todo(fmt.Sprintf("It has %d options, where a message has from 1 to %d, so any answer is taken.", len(items), flow.MaxOptions), "Offer options here.")
		c.ask(&flow.Wait{}, "")
		c.keep(o.VariableID, answerOf(text))
		c.heard()
	case o.IsMultipleChoice:
		c.chooseSeveral(o, items)
	case o.DynamicVariableID != "":
		c.chooseFromList(o)
	default:
		c.chooseOne(o, items)
	}
	return nil
}

func (c *converter) chooseOne(o choiceOptions, items []item) {
	ids, answer := idsOf(items), answerOf(text)
	switch {
	case slices.ContainsFunc(items, item.isPictured):
		cards := c.pictures(items)
		for n, i := range items {
			cards[n].card.Buttons = []flow.Button{c.button(ids[n], cards[n].card.Title, i)}
		}
		c.showCards(cards)
	case areAlwaysThere(items):
		buttons := make([]flow.Button, len(items))
		for n, i := range items {
			buttons[n] = c.button(ids[n], c.template(i.title()), i)
		}
		c.prompt(true).Buttons = buttons
	default:
		c.offerList(&flow.Options{From: c.gather(items, ids), Label: "item.title", Value: "item.id"})
		answer = value{code: "input.value.answer", kind: text}
	}
	if slices.ContainsFunc(items, func(i item) bool { return i.Value != "" && !strings.EqualFold(string(i.Value), i.title()) }) {
		c.remark("An option can be typed by its title or number, but not by its value.")
	}
	c.ask(&flow.Wait{Type: "choice"}, "")
	c.keep(o.VariableID, answer)
	c.heard()
	for n, i := range items {
		c.exitOnChoice(ids[n], i.OutgoingEdgeID)
	}
}

func (i item) isPictured() bool { return i.PictureSrc != "" || i.Description != "" }

func (c *converter) pictures(items []item) []offer {
	cards := make([]offer, len(items))
	for n, i := range items {
		cards[n] = offer{when: c.shown(i.DisplayCondition), card: flow.Card{
			Title: c.titleOr(i.title(), strconv.Itoa(n+1)), Text: c.template(i.Description), ImageURL: c.template(i.PictureSrc),
		}}
	}
	return cards
}

func (c *converter) exitOnChoice(id, edgeID string) {
	if edgeID != "" {
		c.exit("input.choice == "+importer.Quote(id), c.follow(edgeID))
	}
}

// idsOf gives the titles if they can all serve as ids, and else numbers.
func idsOf(items []item) []string {
	titles, numbers := make([]string, len(items)), make([]string, len(items))
	fit := true
	for n, i := range items {
		titles[n], numbers[n] = i.title(), strconv.Itoa(n+1)
		fit = fit && i.title() != "" && !strings.Contains(i.title(), "{{") &&
			utf8.RuneCountInString(i.title()) <= flow.MaxOptionIDLength && !slices.Contains(titles[:n], i.title())
	}
	if fit {
		return titles
	}
	return numbers
}

// areAlwaysThere says that buttons will do: none is ever hidden, blank or like another.
func areAlwaysThere(items []item) bool {
	titles := map[string]bool{}
	for _, i := range items {
		if i.DisplayCondition.IsEnabled || !hasWords(i.title()) || titles[i.title()] {
			return false
		}
		titles[i.title()] = true
	}
	return true
}

func (c *converter) button(id, title string, i item) flow.Button {
	b := flow.Button{Title: title}
	if id != title {
		b.ID = id
	}
	if strings.TrimSpace(i.answer()) != id {
		b.Value = c.template(i.answer())
	}
	return b
}

// titleOr gives a text that is never blank.
func (c *converter) titleOr(source, fallback string) string {
	if hasWords(source) {
		return c.template(source)
	}
	if source == "" {
		return fallback
	}
	title := c.expression(source)
	return fmt.Sprintf(`{{ trim(%s) == "" ? %s : %s }}`, title.code, importer.Quote(fallback), title.operand())
}

// gather lists the items that are to be shown, an action each, as one
// expression could not hold all their conditions.
func (c *converter) gather(items []item, ids []string) (variable string) {
	variable = c.own("choices")
	c.needs = append(c.needs, flow.Action{Set: flow.Values{variable: []any{}}})
	for n, i := range items {
		title, when := c.expression(cmp.Or(i.title(), ids[n])), c.shown(i.DisplayCondition)
		if i.title() != "" && !hasWords(i.title()) {
			when = strings.TrimPrefix("("+when+") && trim("+title.code+`) != ""`, "() && ")
		}
		added := fmt.Sprintf("concat(%s, [{id: %s, title: %s, answer: %s}])", variable, importer.Quote(ids[n]), title.code, c.expression(i.answer()).code)
		c.needs = append(c.needs, flow.Action{When: when, Set: flow.Values{variable: added}})
	}
	return variable
}

// titlesIn is an expression for those of a variable's items that can be options.
func titlesIn(v value) string {
	return fmt.Sprintf(`take(filter(%s, trim(# ?? "") != ""), %d)`, v.items().code, flow.MaxOptions)
}

func (c *converter) chooseFromList(o choiceOptions) {
	titles := c.get(o.DynamicVariableID)
	options := &flow.Options{From: titlesIn(titles)}
	if id := o.DynamicItems.DescriptionsVariableID; id != "" && o.DynamicItems.IsEnabled {
		options.Description = sameIndex(value{code: "item", kind: text}, titles, c.get(id)).code
	}
	c.offerList(options)
	c.ask(&flow.Wait{Type: "choice"}, "")
	c.keep(o.VariableID, answerOf(text))
	c.heard()
}

func (c *converter) offerList(options *flow.Options) {
	options.OnEmpty = c.noOptions()
	c.prompt(true).Options = options
}

// noOptions ends the bot with a word, where Typebot would wait for an answer that cannot be given.
func (c *converter) noOptions() string {
	if c.empty == "" {
		var block *flow.Block
		c.empty, block = c.newBlockAt("No options", c.besideStep())
		block.Note = "Reached when a list of options is empty."
		block.Actions = []flow.Action{{Send: &flow.Send{
			Text: c.phrase("There are no options right now.", "Não há opções no momento.", "No hay opciones por ahora."),
		}}}
	}
	return c.empty
}
