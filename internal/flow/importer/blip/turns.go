package blip

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// cost counts what a turn has limits on: tool calls, scripts and messages.
type cost [3]int

func (c cost) plus(actions []flow.Action) cost {
	for _, a := range actions {
		for i, counts := range []bool{a.Tool != nil, a.Script != nil, a.Send != nil} {
			// Guarded actions are mostly alternatives, and would raise false alarms.
			if counts && a.When == "" {
				c[i]++
			}
		}
	}
	return c
}

// checkTurns marks the blocks from which one turn can pass a limit of the interpreter's.
func (b *bot) checkTurns() {
	leaving := map[string]cost{}
	var fromLeaving func(name string) cost
	fromLeaving = func(name string) (most cost) {
		if known, seen := leaving[name]; seen {
			return known
		}
		leaving[name] = most // a loop counts once
		for _, next := range successors(b.Block(name)) {
			var rest cost
			block := b.Block(next)
			if block == nil {
				continue
			}
			if block.Input == nil && block.Type == "" {
				rest = fromLeaving(next)
			}
			for i, count := range rest.plus(block.Actions) {
				most[i] = max(most[i], count)
			}
		}
		leaving[name] = most.plus(b.Block(name).LeavingActions)
		return leaving[name]
	}
	for _, spot := range b.spots {
		block := b.Block(spot.block)
		if block.Input == nil && block.Type == "" && spot.block != b.Start {
			continue
		}
		total := fromLeaving(spot.block).plus(slices.Concat(b.GlobalActions, b.ClosingActions))
		if block.Input == nil && block.Type == "" {
			total = total.plus(block.Actions)
		}
		for i, limit := range (cost{flow.MaxToolCalls, flow.MaxScripts, flow.MaxMessages}) {
			if total[i] > limit {
				what := []string{"tool calls", "scripts", "messages"}[i]
				b.Todo(spot.block, cmp.Or(block.Title, spot.block), fmt.Sprintf("A turn that starts here may need %d %s, and one may have %d.", total[i], what, limit),
					"Add a wait of a second on the way, which starts a new turn.")
			}
		}
	}
}
