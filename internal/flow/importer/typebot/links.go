package typebot

import (
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// family is a set of bots that link to each other.
type family struct {
	// shared has the names of the variables that more than one of them has.
	shared      []string
	known, seen *facts
	// awaited has the bots at whose end another has more to do.
	awaited map[*bot]bool
}

type linkOptions struct {
	TypebotID, GroupID string
	MergeResults       *bool
}

type link struct {
	at spot
	to *bot
	// last says that nothing follows it.
	last bool
}

// relate finds the bots' links, and from those their families.
func relate(bots []*bot) (families []*family) {
	byID := map[string]*bot{}
	for _, b := range slices.Backward(bots) {
		byID[b.ID] = b
	}
	neighbours := map[*bot][]*bot{}
	for _, b := range bots {
		b.findLinks(byID)
		for _, to := range b.linked {
			neighbours[b], neighbours[to] = append(neighbours[b], to), append(neighbours[to], b)
		}
	}
	for _, b := range bots {
		b.reaches = spread([]*bot{b}, func(b *bot) []*bot { return b.linked })
		if b.kin == nil {
			families = append(families, newFamily(spread([]*bot{b}, func(b *bot) []*bot { return neighbours[b] })))
		}
	}
	return families
}

func (b *bot) findLinks(byID map[string]*bot) {
	for g, group := range b.Groups {
		for i, s := range group.Blocks {
			var o linkOptions
			if s.Type != "Typebot link" || decode(s.Options, &o) != nil || o.TypebotID == "" {
				continue
			}
			to := byID[o.TypebotID]
			if o.TypebotID == "current" || o.TypebotID == b.ID {
				to = b
			}
			if to != nil && !slices.Contains(b.linked, to) {
				b.linked = append(b.linked, to)
			}
			if to != nil {
				to.isCalled = to.isCalled || o.GroupID == ""
				b.links = append(b.links, link{at: spot{g, i}, to: to, last: s.OutgoingEdgeID == "" && i == len(group.Blocks)-1})
			}
		}
	}
}

// spread gives the bots given, and all that they lead to.
func spread(from []*bot, next func(*bot) []*bot) map[*bot]bool {
	found := map[*bot]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if b := pending[0]; !found[b] {
			found[b], pending = true, append(pending, next(b)...)
		}
	}
	return found
}

func newFamily(members map[*bot]bool) *family {
	f := &family{known: &facts{}, seen: newFacts()}
	owner, shared := map[string]*bot{}, map[string]bool{}
	var called []*bot
	for b := range members {
		b.kin = f
		for _, d := range b.Variables {
			if first, taken := owner[d.Name]; taken && first != b {
				shared[d.Name] = true
			}
			owner[d.Name] = b
		}
		for _, l := range b.links {
			if !l.last {
				called = append(called, l.to)
			}
		}
	}
	f.shared, f.awaited = slices.Sorted(maps.Keys(shared)), spread(called, func(b *bot) []*bot { return b.linked })
	return f
}

// link runs another bot as a subflow, or jumps to it where nothing is to come back for.
func (c *converter) link() error {
	var o linkOptions
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	index, found := slices.BinarySearchFunc(c.bot.links, c.at, func(l link, at spot) int {
		return slices.Compare([]int{l.at.group, l.at.step}, []int{at.group, at.step})
	})
	if !found {
		c.leaveOut("It links to a bot that is not among the files (id "+importer.Quote(importer.Shorten(o.TypebotID, 60))+"), and was left out.", "Import the two together, or call that flow here.")
		return nil
	}
	l := c.bot.links[index]
	other := c.others[l.to]
	block, exists := other.reach(target{GroupID: o.GroupID})
	switch {
	case !exists && (o.GroupID != "" || other == c):
		c.leaveOut("It links to a group that no longer exists, and was left out.", "Lead to the right block from here.")
		return nil
	case other == c && l.last:
		c.hold()
		c.leaveFor(block)
		return nil
	case exists:
		other.flow.Block(block).Entry = true
	}
	given, taken := c.passed(other)
	// Subflows nest only so deep, and bots that lead round to each other never come back.
	if l.last && (l.to.reaches[c.bot] || !c.bot.kin.awaited[c.bot]) {
		c.hold()
		c.block.Jump = &flow.Transfer{Flow: other.flow.Name, Block: block, With: given}
		if c.close(); c.bot.kin.awaited[c.bot] {
			c.remark("The bots link to each other in a circle, so this link leaves for good: it does not come back to a bot that linked here.")
		}
		return nil
	}
	c.prepare()
	c.block.Subflow = &flow.Subflow{Flow: other.flow.Name, Block: block, With: given}
	if merges := o.MergeResults; other == c || merges == nil && c.bot.Version < "6" || merges != nil && *merges {
		c.block.Subflow.Save = taken
	}
	return nil
}

// passed pairs the variables of the same name, as a link's with and save.
func (c *converter) passed(other *converter) (given flow.Values, taken map[string]string) {
	given, taken = flow.Values{}, map[string]string{}
	names := c.bot.kin.shared
	if !c.afford(len(names)) || other == c && !c.afford(len(c.declared)) {
		return given, taken
	}
	if other == c {
		names = slices.Collect(maps.Keys(c.declared))
		names = append(names, c.bot.kin.shared...)
	}
	for _, theirs := range names {
		if !c.isHidden(theirs) || c.known.read[theirs] {
			mine, its := c.flow.Variable(theirs), other.flow.Variable(theirs)
			given[its], taken[mine] = mine, its
		}
	}
	return given, taken
}
