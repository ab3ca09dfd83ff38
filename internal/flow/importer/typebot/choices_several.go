package typebot

import (
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// chooseSeveral writes a numbered menu, as no channel has buttons of which several can be chosen.
func (c *converter) chooseSeveral(o choiceOptions, items []item) {
	if o.DynamicVariableID == "" && slices.ContainsFunc(items, item.isPictured) {
		c.showCards(c.pictures(items))
	}
	choices := c.own("choices")
	titles, answers := choices, choices
	switch {
	case o.DynamicVariableID != "":
		c.needs = append(c.needs, flow.Action{Set: flow.Values{choices: titlesIn(c.get(o.DynamicVariableID))}})
	case areAlwaysThere(items) && !slices.ContainsFunc(items, func(i item) bool { return i.Value != "" || !isLiteral(i.title()) }):
		var all []any
		for _, i := range items {
			all = append(all, i.title())
		}
		c.needs = append(c.needs, flow.Action{Set: flow.Values{choices: all}})
	default:
		c.gather(items, idsOf(items))
		titles, answers = "map("+choices+", .title)", "map("+choices+", .answer)"
	}
	send := c.prompt(false)
	send.Text = strings.TrimSpace(send.Text + "\n\n" + `{{ join(map(` + titles + `, string(#index + 1) + ". " + #), "\n") }}` + "\n\n" +
		c.phrase("You can choose several, such as: 1, 2", "Você pode escolher várias, como: 1, 2", "Puedes elegir varias, como: 1, 2"))
	chosen := "findChoices(input.text, " + titles + ")"
	c.ask(&flow.Wait{Valid: "len(" + chosen + ") > 0 || len(" + choices + ") == 0"}, "")
	c.keep(o.VariableID, call(text, "join", "map("+chosen+", "+answers+"[#])", `", "`).sure())
	c.heard()
	c.remark("Several options are chosen by typing their numbers or titles.")
}
