package blip

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// In Blip, variables belong to the customer. Here they belong to one flow of one
// session, so each jump and subflow hands over those that may still be read.

// names is a set of variables, by Blip's names for them.
type names map[string]bool

// span is a stretch of a flow that runs from its start to its end.
type span struct {
	// needs are read before they are set. Sets are always set, and writes may be.
	needs, sets, writes names
	// live are those whose value at its start may yet be read.
	live    names
	sources []*span
}

func newSpan() *span { return &span{needs: names{}, sets: names{}, writes: names{}, live: names{}} }

func (s *span) read(name string) {
	if !s.sets[name] {
		s.needs[name] = true
	}
}

func (s *span) write(name string, guarded bool) {
	if s.writes[name] = true; !guarded {
		s.sets[name] = true
	}
}

// again is the same actions, run at another place.
func (s *span) again() *span {
	return &span{needs: s.needs, sets: s.sets, writes: s.writes, live: names{}}
}

func (s *span) leadsTo(next *span) { next.sources = append(next.sources, s) }

// blockSpans are a block's, in the order in which they run. Those of the
// closing and the global actions are nil unless it waits.
type blockSpans struct{ entering, closing, waiting, leaving *span }

func (b *bot) spansOf(block string) *blockSpans {
	if b.spans[block] == nil {
		b.spans[block] = &blockSpans{entering: newSpan(), leaving: newSpan()}
	}
	return b.spans[block]
}

func (p *project) bot(name string) *bot {
	return p.bots[slices.IndexFunc(p.bots, func(b *bot) bool { return b.Name == name })]
}

func (p *project) shareVariables() {
	var all []*span
	for _, b := range p.bots {
		all = append(all, b.connectSpans()...)
	}
	markLive(all)
	for _, b := range p.bots {
		for _, spot := range b.spots {
			block := b.Block(spot.block)
			if block.Jump != nil {
				to := p.bot(block.Jump.Flow)
				block.Jump.With = b.pass(to, to.spansOf(block.Jump.Block).entering.live)
			}
			if block.Subflow != nil {
				b.shareWithSubflow(block.Subflow, b.spansOf(spot.block).leaving.live)
			}
		}
		b.settleRestart()
	}
}

func (b *bot) connectSpans() (all []*span) {
	anywhere := newSpan()
	for _, st := range b.states {
		if st.entry != "" {
			anywhere.leadsTo(b.spansOf(st.entry).entering)
		}
	}
	for _, spot := range b.spots {
		block, own := b.Block(spot.block), b.spansOf(spot.block)
		all = append(all, b.connectStop(block, own)...)
		for _, next := range successors(block) {
			if strings.Contains(next, "{{") {
				own.leaving.leadsTo(anywhere)
			} else {
				own.leaving.leadsTo(b.spansOf(next).entering)
			}
		}
		if block.Jump != nil {
			own.leaving.leadsTo(b.project.bot(block.Jump.Flow).spansOf(block.Jump.Block).entering)
		}
	}
	return all
}

func (b *bot) connectStop(block *flow.Block, own *blockSpans) []*span {
	line := []*span{own.entering}
	if block.Input != nil || block.Type != "" {
		own.closing = b.closing.again()
		line = append(line, own.closing)
	}
	if block.Input != nil {
		own.waiting = b.global.again()
		line = append(line, own.waiting)
		if block.Input.OnTimeout != "" {
			own.closing.leadsTo(b.spansOf(block.Input.OnTimeout).entering)
		}
		for _, command := range b.Commands {
			own.waiting.leadsTo(b.spansOf(command.Next).entering)
		}
	}
	if block.Subflow != nil {
		callee := b.project.bot(block.Subflow.Flow)
		own.entering.leadsTo(callee.spansOf(callee.Start).entering)
	}
	line = append(line, own.leaving)
	for i, s := range line[1:] {
		line[i].leadsTo(s)
	}
	return line
}

func successors(block *flow.Block) (next []string) {
	for _, way := range block.OutputConditions {
		next = append(next, way.Next)
	}
	return slices.DeleteFunc(append(next, block.Next, block.OnError), func(name string) bool { return name == "" })
}

// markLive follows each read backwards, as far as whatever always sets the variable.
func markLive(all []*span) {
	written := names{}
	for _, s := range all {
		maps.Copy(written, s.writes)
	}
	for _, reader := range all {
		for name := range reader.needs {
			if !written[name] || reader.live[name] {
				continue
			}
			reader.live[name] = true
			for pending := []*span{reader}; len(pending) > 0; {
				s := pending[len(pending)-1]
				pending = pending[:len(pending)-1]
				for _, source := range s.sources {
					if !source.live[name] && !source.sets[name] {
						source.live[name], pending = true, append(pending, source)
					}
				}
			}
		}
	}
}

// pass gives the values that hand variables to another flow.
func (b *bot) pass(to *bot, variables names) flow.Values {
	values := flow.Values{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		values[to.variable(name)] = b.variable(name)
	}
	return values
}

func (b *bot) shareWithSubflow(call *flow.Subflow, wanted names) {
	callee := b.project.bot(call.Flow)
	given, written := maps.Clone(callee.spansOf(callee.Start).entering.live), names{}
	callee.addWrites(written, map[*bot]bool{})
	call.Save = map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		// A subflow cannot tell what its own callers will read.
		if wanted[name] || b.called {
			// It is given too, or a subflow that happened not to set it would empty it.
			call.Save[b.variable(name)], given[name] = callee.variable(name), true
		}
	}
	call.With = b.pass(callee, given)
}

func (b *bot) addWrites(written names, seen map[*bot]bool) {
	if seen[b] {
		return
	}
	seen[b] = true
	maps.Copy(written, b.global.writes)
	maps.Copy(written, b.closing.writes)
	for _, own := range b.spans {
		maps.Copy(written, own.entering.writes)
		maps.Copy(written, own.leaving.writes)
	}
	for _, st := range b.states {
		if st.callee != nil {
			st.callee.addWrites(written, seen)
		}
	}
}
