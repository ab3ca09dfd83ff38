package typebot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// noWords goes with options that follow no text, as a message needs one.
const noWords = "👇"

// prompt gives the message that is to carry an input's options or hints: the
// text just before it, or else a new one.
func (c *converter) prompt(needsWords bool) *flow.Send {
	c.dropPause()
	send := c.question
	if send != nil {
		c.block.Actions = slices.DeleteFunc(c.block.Actions, func(a flow.Action) bool { return a.Send == send })
	} else if send = (&flow.Send{}); needsWords {
		send.Text = noWords
	}
	c.resumeHere()
	c.act(flow.Action{Send: send})
	return send
}

// dropPause keeps a quick answer from being lost to a wait.
func (c *converter) dropPause() {
	if c.pause > 0 {
		c.pause = 0
		c.remark("The short Wait before it was left out, as a chat cannot keep the customer from answering.")
	}
}

// resumeHere begins a block with the current input, if an event can return to it.
func (c *converter) resumeHere() {
	if !c.interrupts || c.resumed == c.at && c.hasResumed {
		return
	}
	c.resumed, c.hasResumed = c.at, true
	if said := c.said; c.block != nil && len(c.block.Actions) > 0 {
		c.enter(c.newPiece(c.at))
		c.said = said
	}
}

// ask makes the block wait for an answer.
func (c *converter) ask(wait *flow.Wait, retry string) {
	if wait.Type != "" || wait.Valid != "" {
		wait.Retry = c.template(cmp.Or(retry, c.bot.Settings.General.SystemMessages.InvalidMessage))
	}
	c.dropPause()
	c.resumeHere()
	c.prepare()
	c.markQuestion(wait)
	c.block.Input = wait
}

// keep saves the answer. Like Typebot, it adds it to a variable that holds a list.
func (c *converter) keep(variableID string, answer value) {
	if c.known.transcript {
		c.transcribe(answer)
	}
	if c.known.kinds[c.names[variableID]]&list != 0 {
		old := c.get(variableID)
		answer = value{kind: text | list, compound: true,
			code: fmt.Sprintf(`type(%s) == "array" ? concat(%[1]s, [%s]) : %[2]s`, old.code, answer.stored().code)}
	}
	switch name := cmp.Or(c.put(variableID, answer.kind), c.unnamedAt[c.at]); {
	case name == "":
	case answer.code == "input.value":
		c.block.Input.Save = name
	default:
		c.set(flow.Values{name: answer.assigned()})
	}
}

// nameAnswers makes variables for the answers that Typebot keeps under their groups' titles.
func (c *converter) nameAnswers() {
	for g, group := range c.bot.Groups {
		key, inputs := group.Title, 0
		for i, s := range group.Blocks {
			if !s.isInput() {
				continue
			}
			var o struct{ VariableID string }
			if decode(s.Options, &o) == nil && c.names[o.VariableID] == "" {
				if c.unnamed[key] == "" {
					c.unnamed[key] = c.flow.NewVariable(cmp.Or(key, "answer"))
				}
				c.unnamedAt[spot{g, i}] = c.unnamed[key]
			}
			inputs++
			key = fmt.Sprintf("%s (%d)", group.Title, inputs)
		}
	}
}

func (s step) isInput() bool { return strings.HasSuffix(s.Type, " input") || s.Type == "cards" }

// transcribe keeps the latest questions and answers, within what a session may hold.
func (c *converter) transcribe(answer value) {
	const kept = 40
	lines := []string{joined([]value{quoted(`User: "`), answer, quoted(`"`)}).code}
	if len(c.said) > 0 {
		lines = []string{joined([]value{quoted(`Assistant: "`), joined(c.said), quoted(`"`)}).code, lines[0]}
	}
	name := c.own("transcript")
	c.set(flow.Values{name: fmt.Sprintf("concat(%s ?? [], [%s])[-%d:]", name, strings.Join(lines, ", "), kept)})
}
