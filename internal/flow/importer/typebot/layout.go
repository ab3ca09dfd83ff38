package typebot

import (
	"cmp"
	"math"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// The canvas's measures, in pixels.
const (
	blockWidth = 240
	gap        = 30
	farthest   = 1_000_000
)

// column is a group's blocks, which are drawn one below another.
type column struct {
	at     point
	pieces []piece
}

type piece struct {
	name string
	step int
}

// layOut keeps each group's place, but moves it down from under another's blocks.
func (c *converter) layOut() {
	const strip = 10
	pixel := func(at coordinate) int { return int(math.Round(float64(max(-farthest, min(at, farthest))))) }
	// floors has, for each strip of the canvas, where its lowest block ends.
	floors := map[int]int{}
	slices.SortStableFunc(c.columns, func(a, b column) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for _, col := range c.columns {
		if len(col.pieces) == 0 {
			continue
		}
		x, y := pixel(col.at.X), pixel(col.at.Y)
		first, last := (x+farthest)/strip, (x+farthest+blockWidth)/strip
		for i := first; i <= last; i++ {
			if floor, used := floors[i]; used {
				y = max(y, floor)
			}
		}
		slices.SortStableFunc(col.pieces, func(a, b piece) int { return a.step - b.step })
		for _, p := range col.pieces {
			block := c.flow.Block(p.name)
			block.Position = &flow.Position{X: x, Y: y}
			y += heightOf(block) + gap
		}
		for i := first; i <= last; i++ {
			floors[i] = y
		}
	}
}

// heightOf is at least what the canvas draws: a head, up to three actions, a
// line each for the rest of them and for what it waits on, and its ways out.
func heightOf(b *flow.Block) int {
	const head, action, line, port = 48, 40, 22, 24
	actions := len(b.Actions) + len(b.LeavingActions)
	ports := 1 + len(b.OutputConditions) + len(b.Split)
	for _, a := range slices.Concat(b.Actions, b.LeavingActions) {
		if a.Tool != nil || a.Script != nil {
			ports++ // for its failure
		}
		if a.Send == nil {
			continue
		}
		if ports += len(a.Send.Buttons); a.Send.Options != nil {
			ports++
		}
		for _, card := range a.Send.Cards {
			ports += len(card.Buttons)
		}
	}
	if b.Input != nil && b.Input.OnInvalid != "" {
		ports++
	}
	return head + min(actions, 3)*action + (1+min(actions/4, 1))*line + ports*port
}
