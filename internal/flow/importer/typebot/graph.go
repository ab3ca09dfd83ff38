package typebot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// spot is where a step stands: the indexes of its group, and of it in that.
type spot struct{ group, step int }

// graph knows where Typebot's edges lead, and which of our blocks begins there.
type graph struct {
	groups map[string]int
	spots  map[target]spot
	edges  map[string]target
	// strays has the edges whose block is gone from a group that is still there.
	strays  map[string]bool
	entries map[spot]string
	// columns has the blocks to draw, each list from the top down.
	columns    []column
	end, empty string
	startsAt   point
}

// survey makes a block wherever an edge or a Jump can enter, as ours are only entered at the top.
func (c *converter) survey() {
	c.graph = graph{groups: map[string]int{}, spots: map[target]spot{}, edges: map[string]target{}, strays: map[string]bool{}, entries: map[spot]string{}}
	for g, group := range slices.Backward(c.bot.Groups) {
		c.groups[group.ID] = g
		for i, s := range slices.Backward(group.Blocks) {
			c.spots[target{group.ID, s.ID}] = spot{g, i}
		}
	}
	for _, group := range c.bot.Groups {
		c.columns = append(c.columns, column{at: group.GraphCoordinates})
	}
	for g := range c.bot.Groups {
		if !c.isOnlyStart(g) {
			c.entry(spot{g, 0})
		}
	}
	for _, e := range slices.Backward(c.bot.Edges) {
		c.edges[e.ID], c.strays[e.ID] = c.landing(e.To)
	}
	for _, e := range c.bot.Edges {
		c.reach(c.edges[e.ID])
	}
	for _, s := range c.bot.steps() {
		var to target
		if s.Type == "Jump" && decode(s.Options, &to) == nil {
			c.reach(to)
		}
	}
}

// landing gives the step at which an edge enters. If its own is gone, Typebot runs the group's last.
func (c *converter) landing(to target) (_ target, strays bool) {
	g, exists := c.groups[to.GroupID]
	if _, found := c.spots[to]; found || !exists || to.BlockID == "" || len(c.bot.Groups[g].Blocks) == 0 {
		return to, false
	}
	steps := c.bot.Groups[g].Blocks
	return target{to.GroupID, steps[len(steps)-1].ID}, true
}

// isOnlyStart is true of the group that stood for the start event before version 6.
func (c *converter) isOnlyStart(g int) bool {
	steps := c.bot.Groups[g].Blocks
	return len(steps) == 1 && steps[0].Type == "start"
}

// reach gives the block at a target, if that still exists.
func (c *converter) reach(to target) (name string, exists bool) {
	g, exists := c.groups[to.GroupID]
	if exists && c.isOnlyStart(g) {
		to = c.edges[c.bot.Groups[g].Blocks[0].OutgoingEdgeID]
		g, exists = c.groups[to.GroupID]
	}
	at := spot{g, 0}
	if exists && to.BlockID != "" {
		at, exists = c.spots[to]
	}
	if !exists || c.isOnlyStart(g) {
		return "", false
	}
	return c.entry(at), true
}

// entry gives the block that begins at a spot, and makes it the first time.
func (c *converter) entry(at spot) string {
	if c.entries[at] == "" {
		c.entries[at] = c.newPiece(at)
	}
	return c.entries[at]
}

// newPiece numbers a group's later blocks by their first step.
func (c *converter) newPiece(at spot) string {
	title := c.titleOf(at.group)
	if at.step > 0 {
		title = fmt.Sprintf("%s (%d)", title, at.step+1)
	}
	name, _ := c.flow.NewBlock(title)
	c.columns[at.group].pieces = append(c.columns[at.group].pieces, piece{name, at.step})
	return name
}

func (c *converter) titleOf(g int) string {
	return cmp.Or(importer.Shorten(strings.TrimSpace(c.bot.Groups[g].Title), 80), fmt.Sprintf("Group %d", g+1))
}

// newBlockAt makes a block that stands for no group.
func (c *converter) newBlockAt(title string, at point) (string, *flow.Block) {
	name, block := c.flow.NewBlock(title)
	c.columns = append(c.columns, column{at: at, pieces: []piece{{name: name}}})
	return name, block
}

// besideStep is where a block goes that the current step is the first to need.
func (c *converter) besideStep() point {
	at := c.bot.Groups[c.at.group].GraphCoordinates
	return point{at.X + blockWidth + 2*gap, at.Y + 1}
}

// orEnd is for an exit that must name a block.
func (c *converter) orEnd(name string) string {
	if name == "" && c.end == "" {
		c.end, _ = c.newBlockAt("End", c.besideStep())
	}
	return cmp.Or(name, c.end)
}

// follow gives the block that an edge leads to. A broken one ends the bot, as in Typebot.
func (c *converter) follow(edgeID string) string {
	name, exists := c.reach(c.edges[edgeID])
	if !exists {
		c.todo("An arrow leads to something that no longer exists, so the bot ends there.", "Connect it, unless that is meant.")
	} else if c.strays[edgeID] {
		c.todo("An arrow leads to a block that no longer exists, so it enters at the last of that group, as in Typebot.", "Connect it to the right block.")
	}
	return name
}

func (c *converter) isLastStep() bool { return c.at.step == len(c.bot.Groups[c.at.group].Blocks)-1 }

// following gives the block that comes after the current step, or "" at an end.
func (c *converter) following() string {
	switch {
	case c.step.OutgoingEdgeID != "":
		return c.follow(c.step.OutgoingEdgeID)
	case c.isLastStep():
		return ""
	}
	return c.entry(spot{c.at.group, c.at.step + 1})
}

// followEdge leaves by the current step's own edge.
func (c *converter) followEdge() {
	switch {
	case c.step.OutgoingEdgeID == "" || c.block == nil:
	case !c.isLastStep() && slices.Contains([]string{"text", "image", "video", "audio", "embed"}, c.step.Type):
		if _, drawn := c.edges[c.step.OutgoingEdgeID]; drawn {
			c.remark("It has an arrow, which Typebot does not follow from a bubble in the middle of a group. Nor does the flow.")
		}
	default:
		c.leaveFor(c.follow(c.step.OutgoingEdgeID))
	}
}

func (c *converter) start() (name string, connected bool) {
	for _, e := range c.bot.Events {
		if e.Type == "start" {
			c.startsAt = e.GraphCoordinates
			return c.reach(c.edges[e.OutgoingEdgeID])
		}
	}
	for _, group := range c.bot.Groups {
		if len(group.Blocks) > 0 && group.Blocks[0].Type == "start" {
			c.startsAt = group.GraphCoordinates
			return c.reach(target{GroupID: group.ID})
		}
	}
	return "", false
}

func (b *bot) steps() (all []step) {
	for _, group := range b.Groups {
		all = append(all, group.Blocks...)
	}
	return all
}
