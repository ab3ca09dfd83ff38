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
	if other == c {
		c.selfCalls = append(c.selfCalls, selfCall{c.name, c.place()})
	} else if !l.last && l.to.reaches[c.bot] && slices.ContainsFunc(l.to.links, func(back link) bool { return !back.last && back.to.reaches[c.bot] }) {
		c.todo(nestsForEver, nestingAdvice)
	}
	if merges := o.MergeResults; other == c || merges == nil && c.bot.Version < "6" || merges != nil && *merges {
		c.block.Subflow.Save = taken
	}
	return nil
}

const (
	nestsForEver  = "The link can be reached again before it has come back, and subflows nest only so deep: then a person gets the conversation."
	nestingAdvice = "If it need not come back, lead straight to its block, or jump."
)

// selfCall is a block that runs a part of its own flow as a subflow.
type selfCall struct{ block, place string }

// settleSelfCalls runs once all is converted. What the bot has gathered belongs
// to its subflows too, though Typebot has no variable for it.
func (c *converter) settleSelfCalls() {
	gathered := slices.Collect(maps.Values(c.unnamed))
	for _, title := range []string{"transcript", "history", "resultId", "referral"} {
		if name := c.ours[title]; name != "" {
			gathered = append(gathered, name)
		}
	}
	for _, call := range c.selfCalls {
		if !c.afford(len(gathered)) {
			return
		}
		sub := c.flow.Block(call.block).Subflow
		for _, name := range gathered {
			sub.With[name], sub.Save[name] = name, name
		}
		if c.leadsTo(sub.Block, call.block) {
			c.flow.Todo(call.block, call.place, nestsForEver, nestingAdvice)
		}
	}
}

// leadsTo follows the ways out of blocks, for as long as is worth a warning.
func (c *converter) leadsTo(from, to string) bool {
	const farthest = 1000
	seen := map[string]bool{}
	for pending := []string{from}; len(pending) > 0 && len(seen) < farthest && !seen[to]; pending = pending[1:] {
		b := c.flow.Block(pending[0])
		if b == nil || seen[pending[0]] {
			continue
		}
		seen[pending[0]], pending = true, append(pending, b.Next)
		for _, way := range b.OutputConditions {
			pending = append(pending, way.Next)
		}
		for _, way := range b.Split {
			pending = append(pending, way.Next)
		}
		if b.Subflow != nil && b.Subflow.Flow == c.flow.Name {
			pending = append(pending, b.Subflow.Block)
		}
	}
	return seen[to]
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
