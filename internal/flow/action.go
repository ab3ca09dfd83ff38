package flow

import "fmt"

// Action is one thing that a block does. Exactly one field besides When is set.
type Action struct {
	When        string         `json:"when,omitempty" jsonschema:"oneof_type=string;boolean" jsonschema_description:"Run the action only if this expression is true."`
	Send        *Send          `json:"send,omitempty" jsonschema:"oneof_required=send" jsonschema_description:"Send a message."`
	Set         Values         `json:"set,omitempty" jsonschema:"oneof_required=set" jsonschema_description:"Assign variables. Text is an expression; any other value is taken as it is."`
	Contact     *ContactChange `json:"contact,omitempty" jsonschema:"oneof_required=contact" jsonschema_description:"Change the contact's name, fields or tags."`
	RecordEvent *RecordEvent   `json:"recordEvent,omitempty" jsonschema:"oneof_required=recordEvent" jsonschema_description:"Record an occurrence for reports."`
	Tool        *CallTool      `json:"tool,omitempty" jsonschema:"oneof_required=tool" jsonschema_description:"Call a tool."`
	Script      *Script        `json:"script,omitempty" jsonschema:"oneof_required=script" jsonschema_description:"Run JavaScript."`
	Wait        *Delay         `json:"wait,omitempty" jsonschema:"oneof_required=wait" jsonschema_description:"Go on later."`
}

// action is a compiled Action. Each kind lives in action_NAME.go and has its
// cases in testdata/actions/NAME.yaml.
type action interface {
	run(*runner) error
}

type guardedAction struct {
	when   *expression // nil is always
	action action
}

func (c *compiler) actions(at path, written []Action, in phase) []guardedAction {
	var all []guardedAction
	for i, a := range written {
		at := at.index(i)
		g := guardedAction{action: c.action(at, a)}
		if a.When != "" {
			g.when = c.condition(at.field("when"), a.When)
		}
		if a.Wait != nil && in != phaseEntering {
			c.reportf(at.field("wait"), "only a block's actions can wait")
		}
		if a.Send != nil && a.Send.offers() && (in == phaseGlobal || in == phaseClosing) {
			c.reportf(at.field("send"), "a global action cannot offer options, as another question may be open")
		}
		all = append(all, g)
	}
	return all
}

func (c *compiler) action(at path, a Action) action {
	var found []action
	if a.Send != nil {
		found = append(found, c.send(at.field("send"), *a.Send))
	}
	if a.Set != nil {
		found = append(found, c.set(at.field("set"), a.Set))
	}
	if a.Contact != nil {
		found = append(found, c.contactChange(at.field("contact"), *a.Contact))
	}
	if a.RecordEvent != nil {
		found = append(found, c.recordEvent(at.field("recordEvent"), *a.RecordEvent))
	}
	if a.Tool != nil {
		found = append(found, c.tool(at.field("tool"), *a.Tool))
	}
	if a.Script != nil {
		found = append(found, c.script(at.field("script"), *a.Script))
	}
	if a.Wait != nil {
		found = append(found, c.delay(at.field("wait"), *a.Wait))
	}
	if len(found) != 1 {
		c.reportf(at, "an action has exactly one of send, set, contact, recordEvent, tool, script and wait: start each action with its own dash")
		return nil
	}
	return found[0]
}

func (g guardedAction) run(r *runner) error {
	if g.when != nil {
		applies, err := g.when.isTrue(r)
		if err != nil {
			return fmt.Errorf("when: %w", err)
		}
		if !applies {
			return nil
		}
	}
	return g.action.run(r)
}
