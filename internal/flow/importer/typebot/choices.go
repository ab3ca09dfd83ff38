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
	case slices.ContainsFunc(items, func(i item) bool { return i.PictureSrc != "" }):
		cards := make([]offer, len(items))
		for n, i := range items {
			title := c.titleOr(i.title(), strconv.Itoa(n+1))
			cards[n] = offer{when: c.shown(i.DisplayCondition), card: flow.Card{
				Title: title, Text: c.template(i.Description), ImageURL: c.template(i.PictureSrc), Buttons: []flow.Button{c.button(ids[n], title, i)},
			}}
		}
		c.showCards(cards)
	case areAlwaysThere(items):
		buttons := make([]flow.Button, len(items))
		for n, i := range items {
			buttons[n] = c.button(ids[n], c.template(i.title()), i)
		}
		c.prompt(true).Buttons = buttons
	default:
		c.offerList(&flow.Options{From: c.itemsShown(items, ids), Label: "item.title", Value: "item.id"})
		answer = value{code: "input.value.answer", kind: text}
	}
	c.ask(&flow.Wait{Type: "choice"}, "")
	c.keep(o.VariableID, answer)
	c.heard()
	for n, i := range items {
		c.exitOnChoice(ids[n], i.OutgoingEdgeID)
	}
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

// itemsShown is an expression for the items whose turn it is to be shown.
func (c *converter) itemsShown(items []item, ids []string) string {
	rows := make([]string, len(items))
	for n, i := range items {
		title := c.expression(cmp.Or(i.title(), ids[n])).code
		rows[n] = fmt.Sprintf("  {id: %s, title: %s, answer: %s, shown: %s}",
			importer.Quote(ids[n]), title, c.expression(i.answer()).code, cmp.Or(c.shown(i.DisplayCondition), "true"))
	}
	return "filter([\n" + strings.Join(rows, ",\n") + "\n], .shown && trim(.title) != \"\")"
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

// chooseSeveral writes a numbered menu, as no channel has buttons of which several can be chosen.
func (c *converter) chooseSeveral(o choiceOptions, items []item) {
	choices := c.own("choices")
	titles, answers, from := choices, choices, ""
	switch {
	case o.DynamicVariableID != "":
		from = titlesIn(c.get(o.DynamicVariableID))
	case areAlwaysThere(items) && !slices.ContainsFunc(items, func(i item) bool { return i.Value != "" }):
		var all []string
		for _, i := range items {
			all = append(all, c.expression(i.title()).code)
		}
		from = "[" + strings.Join(all, ", ") + "]"
	default:
		from = c.itemsShown(items, idsOf(items))
		titles, answers = "map("+choices+", .title)", "map("+choices+", .answer)"
	}
	send := c.prompt(false)
	c.block.Actions = slices.Insert(c.block.Actions, len(c.block.Actions)-1, flow.Action{Set: flow.Values{choices: from}})
	send.Text = strings.TrimSpace(send.Text + "\n\n" + `{{ join(map(` + titles + `, string(#index + 1) + ". " + #), "\n") }}` + "\n\n" +
		c.phrase("You can choose several, such as: 1, 2", "Você pode escolher várias, como: 1, 2", "Puedes elegir varias, como: 1, 2"))
	chosen := "findChoices(input.text, " + titles + ")"
	c.ask(&flow.Wait{Valid: "len(" + chosen + ") > 0 || len(" + choices + ") == 0"}, "")
	c.keep(o.VariableID, call(text, "join", "map("+chosen+", "+answers+"[#])", `", "`).sure())
	c.heard()
	c.remark("Several options are chosen by typing their numbers or titles.")
}
