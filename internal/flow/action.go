package flow

// Action is one thing that a block does. Exactly one field is set.
type Action struct {
	Send *Send  `json:"send,omitempty" jsonschema:"oneof_required=send" jsonschema_description:"Send a message."`
	Set  Values `json:"set,omitempty" jsonschema:"oneof_required=set" jsonschema_description:"Assign variables. Text is an expression; any other value is taken as it is."`
}

// action is a compiled Action. Each kind lives in action_NAME.go and has its
// cases in testdata/actions/NAME.yaml.
type action interface {
	run(*runner) error
}

func (c *compiler) action(at path, a Action) action {
	var found []action
	if a.Send != nil {
		found = append(found, c.send(at.field("send"), *a.Send))
	}
	if a.Set != nil {
		found = append(found, c.set(at.field("set"), a.Set))
	}
	if len(found) != 1 {
		c.reportf(at, "an action has exactly one of send and set: start each action with its own dash")
		return nil
	}
	return found[0]
}
