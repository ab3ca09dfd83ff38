package typebot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// noWords goes with options that follow no text, as a message needs one.
const noWords = "👇"

// prompt gives the message that is to carry an input's options or hints: the
// text just before it, or else a new one.
func (c *converter) prompt(needsWords bool) *flow.Send {
	send := c.question
	if send == nil || c.pause > 0 || len(c.needs) > 0 || c.block == nil || c.hasStopped() {
		if send = (&flow.Send{}); needsWords {
			send.Text = noWords
		}
		c.resumeHere()
	} else {
		c.block.Actions = c.block.Actions[:len(c.block.Actions)-1]
		c.resumeHere()
	}
	c.act(flow.Action{Send: send})
	return send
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
	c.resumeHere()
	c.prepare()
	c.markQuestion(wait)
	c.block.Input, c.question = wait, nil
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
	name := c.put(variableID, answer.kind)
	if name == "" && c.known.answers {
		name = c.unnamedAnswer(c.at)
	}
	switch {
	case name == "":
	case answer.code == "input.value":
		c.block.Input.Save = name
	default:
		c.set(flow.Values{name: answer.assigned()})
	}
}

// unnamedAnswer gives a variable for an answer that Typebot keeps under its group's title.
func (c *converter) unnamedAnswer(at spot) string {
	group := c.bot.Groups[at.group]
	key, earlier := group.Title, 0
	for _, s := range group.Blocks[:at.step] {
		if s.isInput() {
			earlier++
			key = fmt.Sprintf("%s (%d)", group.Title, earlier)
		}
	}
	if c.unnamed[key] == "" {
		c.unnamed[key] = c.flow.NewVariable(cmp.Or(key, "answer"))
	}
	return c.unnamed[key]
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
