package blip

import (
	"cmp"
	"math"
	"slices"

	"github.com/flowai/flowai/internal/flow"
)

// Blip's blocks sit as close as 210 by 115 pixels. Ours need the room of a cell.
const (
	scaleX, scaleY        = 1.4, 2.6
	cellWidth, cellHeight = 260, 290
	// grid is what positions are rounded to.
	grid = 20
)

// spot says beside which state a block belongs, if any.
type spot struct {
	block string
	near  *state
	x, y  int
}

func (b *bot) newBlock(title string, near *state) (string, *flow.Block) {
	name, block := b.NewBlock(title)
	b.spots = append(b.spots, spot{block: name, near: near})
	return name, block
}

// layOut scales Blip's positions, and moves down whatever would still overlap.
// An export with no positions is left to the builder's own layout.
func (b *bot) layOut() {
	spots := slices.Clone(b.spots)
	left, top := math.MaxInt, math.MaxInt
	placed := func(s spot) bool { return s.near != nil && s.near.position.exists() }
	if !slices.ContainsFunc(spots, placed) {
		return
	}
	for i, s := range spots {
		if placed(s) {
			spots[i].x, spots[i].y = snap(s.near.position.get("left").number()*scaleX), snap(s.near.position.get("top").number()*scaleY)
			left, top = min(left, spots[i].x), min(top, spots[i].y)
		}
	}
	for i, s := range spots {
		if !placed(s) {
			spots[i].x, spots[i].y = left-cellWidth-3*grid, top
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.y, b.y) })
	// floor has, for each column of the grid, where the lowest block so far ends.
	floor := map[int]int{}
	for _, s := range spots {
		for x := s.x; x < s.x+cellWidth; x += grid {
			if bottom, taken := floor[x]; taken {
				s.y = max(s.y, bottom)
			}
		}
		for x := s.x; x < s.x+cellWidth; x += grid {
			floor[x] = s.y + heightOf(b.Block(s.block))
		}
		b.Block(s.block).Position = &flow.Position{X: s.x, Y: s.y}
	}
}

// heightOf adds to a cell the rows of a block that has many ways out.
func heightOf(block *flow.Block) int {
	const rowsInCell, rowHeight = 2, 24
	rows := len(block.OutputConditions)
	for _, a := range block.Actions {
		if a.Tool != nil {
			rows++
		}
	}
	return cellHeight + max(rows-rowsInCell, 0)*rowHeight
}

func snap(pixels float64) int { return int(math.Round(pixels/grid)) * grid }
