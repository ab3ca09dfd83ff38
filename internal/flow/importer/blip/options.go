package blip

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/flow"
)

// choice is an option as Blip has it. Value is what a tap sends as input.content.
type choice struct{ title, description, value, id string }

// options follows Lime: a tap sends the option's value, or else its order, or else its text.
func (s *scope) options(written node) (choices []choice) {
	for _, o := range written.items() {
		title, value := cmp.Or(o.get("text").text(), o.get("label", "value").text()), o.get("value")
		if o.get("label").exists() {
			value = value.get("value")
		}
		choices = append(choices, choice{title: title, value: cmp.Or(value.text(), o.get("order").text(), title)})
	}
	return choices
}

// selection is quick replies or else a menu, which Blip numbers on WhatsApp.
func (s *scope) selection(content node) []flow.Action {
	message := flow.Send{Text: s.template(content.get("text").text()), List: !strings.EqualFold(content.get("scope").word(), "immediate")}
	choices := s.options(content.get("options"))
	for i, c := range choices[:min(len(choices), flow.MaxOptions)] {
		// Where customers could only type its number, the outputs may know nothing else.
		if number := strconv.Itoa(i + 1); message.List && s.state != nil && !s.state.expects(c.value) && s.state.expects(number) {
			choices[i].value = number
		}
	}
	return s.menu(message, choices)
}

// expects reports whether an output looks for a text in the input.
func (st *state) expects(text string) bool {
	for _, o := range st.outputs {
		for _, written := range o.conditions {
			c := readCondition(written)
			if c.variable != inputContent || c.takesAnyMessage() {
				continue
			}
			if c.decidable() && !strings.HasPrefix(c.comparison, "not") && c.holds(text) || c.comparison == "matches" && c.matchesAny(text) {
				return true
			}
		}
	}
	return false
}

// buttons gives each an id that is not among those taken, as Blip's options need none.
func (s *scope) buttons(choices []choice, taken map[string]bool) (buttons []flow.Button) {
	shown := map[[2]string]bool{}
	for _, c := range choices {
		b := flow.Button{Title: s.template(c.title), Description: s.template(c.description)}
		if b.Title == "" || shown[[2]string{b.Title, b.Description}] {
			s.remark("An option that is blank, or looks the same as another, was left out.")
			continue
		}
		shown[[2]string{b.Title, b.Description}] = true
		value := cmp.Or(s.template(c.value), b.Title)
		b.ID = cmp.Or(s.template(c.id), value)
		// What variables will make of an id is not known: it may be too long, blank or repeated.
		if hasVariables(cmp.Or(c.id, c.value)) || utf8.RuneCountInString(b.ID) > flow.MaxOptionIDLength || taken[b.ID] {
			for n := len(taken) + 1; n == len(taken)+1 || taken[b.ID]; n++ {
				b.ID = "option-" + strconv.Itoa(n)
			}
		}
		if taken[b.ID] = true; b.ID != value {
			b.Value = value
		} else if b.ID == b.Title {
			b.ID = ""
		}
		buttons = append(buttons, b)
	}
	return buttons
}

func (s *scope) menu(message flow.Send, choices []choice) []flow.Action {
	if s.state == nil && len(choices) > 0 {
		s.todo("Ask it in a block.", "A global action cannot offer options, so only its text is sent.")
		choices = nil
	}
	if slices.ContainsFunc(choices, func(c choice) bool { return s.unlessBlank(c.title) != "" }) {
		return s.menuWithGaps(message, choices)
	}
	if message.Buttons = s.buttons(choices, map[string]bool{}); len(message.Buttons) == 0 {
		message.List, message.ListLabel = false, ""
	} else if message.Text == "" {
		s.todo("Write a text for it.", "A menu has no text, which it needs here, so it got an arrow.")
		message.Text = "👇"
	}
	if message.Text == "" {
		return nil
	}
	return send(message)
}

// menuWithGaps is for options whose titles are variables, of which some may be empty or alike.
func (s *scope) menuWithGaps(message flow.Send, choices []choice) []flow.Action {
	var options []any
	for _, c := range choices {
		options = append(options, map[string]any{"text": c.title, "value": c.value, "description": c.description})
	}
	return s.sendDescribed(flow.Values{"type": `"select"`, "content": s.structure(node{map[string]any{"options": options}}), "cards": 0}, message)
}
