package report

import (
	"slices"
	"strings"
)

// patience is how long a question may go unanswered before it is a drop-off.
const patience = 60 * 60 * 1000

// What is counted of a block.
const (
	Entered = "entered"
	// Asked counts the questions that have had no answer so far, at the time of asking.
	Asked = "asked"
	// TimedOut counts those that the flow has stopped waiting for.
	TimedOut = "timedOut"
	Failed   = "failed"
	// Finished counts the times that the flow ended there, or jumped to another.
	Finished = "finished"
)

// Recent is the part of a span in which a customer who was Asked may still be thinking.
func Recent(span Span, now int64) Span {
	return Span{max(span.From, (now-patience)/Quarter*Quarter), span.To}
}

// Step is what reports read of a step of a turn's trace.
type Step struct {
	Flow    string `json:"flow"`
	Version int    `json:"version"`
	Block   string `json:"block"`
	Resumed bool   `json:"resumed"`
	Exit    string `json:"exit"`
}

// A stop is one end of a wait at a question, whose other end is not known.
type stop struct {
	Flow  string `json:"flow"`
	Block string `json:"block"`
	At    int64  `json:"at"`
	// Over marks the later end. It is alone if its turn was stored before the one that asked.
	Over bool `json:"over,omitempty"`
}

// Took takes a turn. asks tells the blocks that wait for the customer from those that wait for anything else.
func (c *Chat) Took(t Tallies, steps []Step, at int64, asks func(Step) bool) {
	for i, step := range steps {
		count := func(what string) { t.Add(Blocks(step.Flow), step.Block, what, at, 1) }
		last := i == len(steps)-1
		if !step.Resumed {
			count(Entered)
			t.Add(Flows, step.Flow, "", at, 1)
		} else if i == 0 && asks(step) {
			c.pair(t, stop{step.Flow, step.Block, at, true})
		}
		switch step.Exit {
		case "":
			if last && asks(step) {
				c.pair(t, stop{step.Flow, step.Block, at, false})
			}
		case "timeout", "expiry":
			if asks(step) {
				count(TimedOut)
			}
		case "error":
			count(Failed)
		case "end", "return", "jump":
			count(Finished)
		}
		if !last && isArrow(step, steps[i+1]) {
			t.Add(Arrows(step.Flow), step.Block, steps[i+1].Block, at, 1)
		}
	}
}

// isArrow leaves out the moves that are the flow's doing and not the block's.
func isArrow(from, to Step) bool {
	way, _, _ := strings.Cut(from.Exit, " ")
	return from.Flow == to.Flow && !to.Resumed && !slices.Contains([]string{"", "command", "expiry", "jump", "subflow"}, way)
}

// pair matches an end of a wait with the nearest other end, or keeps it until that comes.
func (c *Chat) pair(t Tallies, end stop) {
	gap := func(other stop) int64 {
		if end.Over {
			return end.At - other.At
		}
		return other.At - end.At
	}
	nearest := -1
	for i, other := range c.Stops {
		if other.Flow == end.Flow && other.Block == end.Block && other.Over != end.Over && gap(other) >= 0 && (nearest < 0 || gap(other) < gap(c.Stops[nearest])) {
			nearest = i
		}
	}
	if nearest < 0 {
		if c.Stops = append(c.Stops, end); !end.Over {
			t.Add(Blocks(end.Flow), end.Block, Asked, end.At, 1)
		}
		return
	}
	if end.Over {
		t.Add(Blocks(end.Flow), end.Block, Asked, c.Stops[nearest].At, -1)
	}
	c.Stops = slices.Delete(c.Stops, nearest, nearest+1)
}
