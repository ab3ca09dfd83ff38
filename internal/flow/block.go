package flow

type block struct {
	name    string
	entry   bool
	actions []guardedAction
	stop    stop // nil if the block is left at once
	leaving []guardedAction
	exits   []exit
	next    destination // nil ends the flow
	onError *block
	links   links
}

// stop is what a block does between its actions and being left.
type stop interface {
	begin(*runner) error
}

// links is where a part of a flow can lead, for Lint.
type links struct {
	targets  []*block
	computed bool // it may lead to any block
	waits    bool // it has a wait action
}

func (c *compiler) block(b *block, d Block) {
	at := path{"blocks", b.name}
	if isBlank(b.name) {
		c.reportf(at, "a block needs a name")
	}
	c.checkTodo(at.field("todo"), d.Todo)
	// Kept out of the block's links: a loop that only an error leaves is still endless.
	c.links = &links{}
	b.onError = c.branch(at.field("onError"), d.OnError)
	c.links = &b.links
	b.entry = d.Entry
	b.actions = c.actions(at.field("actions"), d.Actions, phaseEntering)
	b.stop = c.stop(at, d)
	b.leaving = c.actions(at.field("leavingActions"), d.LeavingActions, phaseLeaving)
	b.exits = c.exits(at.field("outputConditions"), d.OutputConditions)
	b.next = c.otherwise(at, d)
}

func (c *compiler) stop(at path, d Block) stop {
	if countTrue(d.Type != "", d.Input != nil, d.Event != nil, d.Subflow != nil) > 1 {
		c.reportf(at, "a block has at most one of input, event, subflow and type")
	}
	switch {
	case d.Type != "" || d.Queue != "" || d.Priority != "" || d.Agent != "":
		return c.handoff(at, d)
	case d.Input != nil:
		return c.input(at.field("input"), *d.Input)
	case d.Event != nil:
		return c.eventWait(at.field("event"), *d.Event)
	case d.Subflow != nil:
		return c.subflow(at.field("subflow"), *d.Subflow)
	}
	return nil
}

func (c *compiler) target(at path, name string) *block {
	b, exists := c.flow.blocks[name]
	switch {
	case name == "":
		c.reportf(at, "the name of a block is required")
	case !exists:
		c.reportf(at, "there is no block %q", name)
	default:
		c.links.targets = append(c.links.targets, b)
	}
	return b
}

// branch is a target that may be left out.
func (c *compiler) branch(at path, name string) *block {
	if name == "" {
		return nil
	}
	return c.target(at, name)
}
