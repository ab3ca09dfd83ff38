package typebot

import (
	"fmt"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// builder packs steps into blocks, for as long as each fits after the last.
type builder struct {
	at   spot
	step step
	// block is nil once it has been left; name is then still its name.
	block *flow.Block
	name  string
	// needs are the scripts that must run before the step's next action.
	needs []flow.Action
	// computed counts the variables that hold their results. Each group uses the same again.
	computed int
	// pause is a short Wait, which the next message may take for its own.
	pause time.Duration
	// question is the last text, if it is never blank and could as well be sent now.
	question *flow.Send
	// said is what the last text of the block was made of.
	said     []value
	findings []importer.Finding
}

func (c *converter) enter(name string) {
	if c.block != nil {
		c.leaveFor(name)
	}
	c.block, c.name = c.flow.Block(name), name
}

// leaveFor ends the block, and the bot too if next is "".
func (c *converter) leaveFor(next string) {
	c.block.Next = next
	c.close()
}

func (c *converter) close() {
	c.settlePause()
	c.block, c.question, c.said = nil, nil, nil
}

func (c *converter) hasStopped() bool {
	b := c.block
	return b.Input != nil || b.Event != nil || b.Subflow != nil || b.Type != ""
}

// open makes sure of a block that can still take actions.
func (c *converter) open() {
	if c.block == nil || c.hasStopped() || len(c.block.OutputConditions)+len(c.block.LeavingActions) > 0 {
		c.enter(c.newPiece(c.at))
	}
}

// prepare opens a block for a step that stops, or that the customer would notice.
func (c *converter) prepare() {
	c.open()
	c.settlePause()
	c.addQuietly()
	c.question = nil
}

// addQuietly adds what the step needs, and then actions that only compute.
func (c *converter) addQuietly(actions ...flow.Action) {
	actions, c.needs = append(c.needs, actions...), nil
	c.block.Actions = append(c.block.Actions, actions...)
	if len(actions) > 0 && c.question != nil && strings.Contains(c.question.Text, "{{") {
		c.question = nil
	}
}

func (c *converter) act(a flow.Action) {
	if a.Send != nil && a.When == "" && c.pause > 0 {
		a.Send.Pause, a.Send.Typing, c.pause = c.pause.String(), true, 0
	}
	c.prepare()
	c.block.Actions = append(c.block.Actions, a)
}

func (c *converter) settlePause() {
	if c.pause > 0 {
		c.block.Actions = append(c.block.Actions, flow.Action{Wait: &flow.Delay{For: c.pause.String()}})
		c.pause, c.question = 0, nil
	}
}

// set assigns variables: on leaving, if the block has just had its answer.
func (c *converter) set(values flow.Values) {
	if len(values) > 0 {
		c.compute(flow.Action{Set: values})
	}
}

func (c *converter) compute(a flow.Action) {
	if c.block == nil || !c.hasStopped() || len(c.block.OutputConditions) > 0 {
		c.open()
		c.addQuietly(a)
		return
	}
	c.block.LeavingActions, c.needs = append(append(c.block.LeavingActions, c.needs...), a), nil
}

// exit adds a way out of the block.
func (c *converter) exit(when, next string) {
	c.hold()
	c.settlePause()
	c.question = nil
	c.block.LeavingActions, c.needs = append(c.block.LeavingActions, c.needs...), nil
	c.block.OutputConditions = append(c.block.OutputConditions, flow.Condition{When: when, Next: c.orEnd(next)})
}

// hold makes sure of a block that can still be given its way out.
func (c *converter) hold() {
	if c.block == nil {
		c.open()
	}
}

// leaveOut marks the place of a step that did not carry over.
func (c *converter) leaveOut(problem, advice string) {
	c.needs = nil
	c.open()
	c.todo(problem, advice)
}

func (c *converter) todo(problem, advice string) {
	c.findings = append(c.findings, importer.Finding{Problem: problem, Advice: advice})
}

func (c *converter) remark(problem string) { c.todo(problem, "") }

func (c *converter) place() string {
	return fmt.Sprintf("group %q, block %d (%s, id %s)", c.titleOf(c.at.group), c.at.step+1, c.step.Type, c.step.ID)
}

// fileFindings waits for the end of a step, when it is known which block has it.
func (c *converter) fileFindings() {
	for _, f := range c.findings {
		c.flow.Todo(c.name, c.place(), f.Problem, f.Advice)
	}
	c.findings, c.needs = nil, nil
}
