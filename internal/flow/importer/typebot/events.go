package typebot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// events is what the inputs must do for the bot's events, and for Return.
type events struct {
	// returns says that the bot has a Return, and interrupts that an event may lead to it.
	returns, interrupts bool
	// onReply and onInvalid are the blocks that stand for those events.
	onReply, onInvalid string
	listeners          []event
	// onRefused is the block by which an invalid answer reaches onReply.
	onRefused string
	// resumed is the last input that was given a block to return to.
	resumed    spot
	hasResumed bool
}

func (c *converter) convertEvents() {
	for _, s := range c.bot.steps() {
		c.returns = c.returns || s.Type == "Return"
	}
	for _, e := range c.bot.Events {
		place := fmt.Sprintf("the %s event", importer.Shorten(e.Type, 60))
		next, connected := c.reach(c.edges[e.OutgoingEdgeID])
		command := strings.TrimSpace(e.Options.Command)
		switch {
		case e.Type == "start":
		case !connected || e.Type == "command" && command == "":
			c.flow.Remark("", place, "It leads nowhere or has no name, and was left out.")
		case e.Type == "command":
			name := c.eventBlock("Command "+command, e, next)
			c.flow.Commands = append(c.flow.Commands, flow.Command{Keywords: []string{command}, Next: name})
			c.flow.Remark(name, place, fmt.Sprintf("Typebot's page or API sent the command %q. Now the customer types it.", command))
			if e.Options.ResumeAfter {
				c.flow.Todo(name, place, "The flow does not go back to where it was after the command.", "Lead its last block to where it should go on.")
			}
		case e.Type == "reply" && c.onReply == "":
			c.onReply, c.listeners = c.eventBlock("On reply", e, next), append(c.listeners, e)
			c.flow.Remark(c.onReply, place, "It runs once an answer has been checked and saved, not before. If it asks something itself, which button was chosen is forgotten.")
		case e.Type == "invalidReply" && c.onInvalid == "":
			c.onInvalid, c.listeners = c.eventBlock("On invalid reply", e, next), append(c.listeners, e)
		default:
			c.flow.Todo(next, place, "The event is not supported, so nothing leads here from it.", "Connect this block, or delete it.")
		}
	}
}

func (c *converter) eventBlock(title string, e event, next string) string {
	name, block := c.newBlockAt(title, e.GraphCoordinates)
	values := c.add(flow.Values{}, e.Options.ContentVariableID, value{code: "input.text", kind: text})
	if c.returns {
		c.interrupts = true
		values[c.own("returnTo")] = c.own("resumeAt")
	}
	if block.Next = next; len(values) > 0 {
		block.Actions = []flow.Action{{Set: values}}
	}
	return name
}

// markQuestion notes what an event will want to know of the input.
func (c *converter) markQuestion(wait *flow.Wait) {
	values := flow.Values{}
	if c.interrupts {
		values[c.own("resumeAt")] = importer.Quote(c.name)
	}
	for _, e := range c.listeners {
		var o struct{ VariableID string }
		_ = decode(c.step.Options, &o) // the input has read them
		name, named := c.names[o.VariableID]
		if !named {
			name = c.bot.Groups[c.at.group].Title
		}
		c.add(values, e.Options.InputNameVariableID, quoted(name))
		c.add(values, e.Options.InputTypeVariableID, quoted(inputType(c.step.Type)))
	}
	isChecked := wait.Type != "" || wait.Valid != ""
	if c.onInvalid == "" && c.onReply != "" && c.interrupts {
		if values[c.own("refusedAt")] = nil; isChecked {
			wait.OnInvalid = c.retryOnReturn(wait.Retry)
		}
	} else if isChecked {
		wait.OnInvalid = cmp.Or(c.onInvalid, c.onReply)
	}
	if len(values) > 0 {
		c.block.Actions = append(c.block.Actions, flow.Action{Set: values})
	}
	if wait.OnInvalid != "" {
		wait.Attempts, wait.Retry = 1, ""
	}
}

// retryOnReturn gives the way to the reply event for an invalid answer, which
// gets its retry message only if the event returns.
func (c *converter) retryOnReturn(retry string) string {
	refusedAt := c.own("refusedAt")
	if c.onRefused == "" {
		var block *flow.Block
		c.onRefused, block = c.newBlockAt("Invalid answer", c.listeners[0].GraphCoordinates)
		block.Actions, block.Next = []flow.Action{{Set: flow.Values{refusedAt: c.own("resumeAt")}}}, c.onReply
	}
	retry = cmp.Or(retry, c.phrase("That answer is not valid. Please try again.", "Essa resposta não é válida. Tente de novo.", "Esa respuesta no es válida. Inténtalo de nuevo."))
	returned := fmt.Sprintf("%s == %s && %s == nil", refusedAt, importer.Quote(c.name), c.own("returnTo"))
	c.block.Actions = slices.Insert(c.block.Actions, 0, flow.Action{When: returned, Send: &flow.Send{Text: retry}})
	return c.onRefused
}

// inputType is the name by which an event's variable knows a type of input.
func inputType(stepType string) string {
	short := strings.TrimSuffix(stepType, " input")
	if other, differs := map[string]string{"choice": "buttons", "phone number": "phone"}[short]; differs {
		return other
	}
	return short
}

// heard ends an input. A reply event runs here, and returns to what follows.
func (c *converter) heard() {
	if c.onReply == "" {
		return
	}
	rest := c.newPiece(c.at)
	if c.interrupts {
		c.set(flow.Values{c.own("resumeAt"): importer.Quote(rest)})
	}
	c.leaveFor(c.onReply)
	c.enter(rest)
}

func (c *converter) jump() error {
	var to target
	if err := decode(c.step.Options, &to); err != nil {
		return err
	}
	if to.GroupID == "" {
		c.remark("It names no group, so the bot goes on, as in Typebot.")
		return nil
	}
	next, exists := c.reach(to)
	if !exists {
		c.todo("It jumps to something that no longer exists, so the bot ends there.", "Connect it, unless that is meant.")
	}
	if c.returns {
		if back := c.following(); back != "" {
			c.set(flow.Values{c.own("returnTo"): importer.Quote(back)})
		}
	}
	c.hold()
	c.leaveFor(next)
	return nil
}

// goBack leaves for where the last Jump or event came from, once. With no such place the bot goes on.
func (c *converter) goBack() {
	mark, next := c.own("returnTo"), c.own("returning")
	c.set(flow.Values{next: mark, mark: nil})
	c.exit(next+" != nil", "{{ "+next+" }}")
}
