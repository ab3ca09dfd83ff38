package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/message"
)

const whatsApp = "whatsapp"

// Lint finds what compiles but is probably a mistake, always in the same order.
// Messages are held to the limits of the given types of channel, or else of WhatsApp.
func (f *Flow) Lint(channelTypes ...string) []Finding {
	if len(channelTypes) == 0 {
		channelTypes = []string{whatsApp}
	}
	findings := slices.Concat(f.endlessLoops(), f.unreachable())
	for _, check := range f.checks {
		findings = append(findings, check(channelTypes)...)
	}
	return findings
}

func warning(at path, format string, args ...any) Finding {
	return Finding{Problem: Problem{Path: at, Message: fmt.Sprintf(format, args...)}}
}

func (c *compiler) checkContent(at path, a *sendAction) {
	c.flow.checks = append(c.flow.checks, func(channelTypes []string) (findings []Finding) {
		var p painter
		sketch := a.draw(&p)
		if sketch.Cards == nil {
			sketch.Buttons = wireButtons("", p.options, false)
		}
		for _, channelType := range channelTypes {
			// A flow that asks where it is may well keep these for WhatsApp.
			if channelType != whatsApp && c.flow.readsChannel && (sketch.Template != nil || sketch.Form != nil) {
				continue
			}
			for _, limit := range message.Limits(sketch, channelType) {
				findings = append(findings, warning(at, "on %s, %s", channelType, limit))
			}
		}
		return findings
	})
}

// checkLeak is for an expression whose value is stored where nothing masks it.
func (c *compiler) checkLeak(at path, e *expression) {
	if e == nil {
		return
	}
	for _, name := range e.reads {
		if c.flow.sensitive[name] {
			found := warning(at, "%q is sensitive, and what is made from it here is stored unmasked", name)
			c.flow.checks = append(c.flow.checks, func([]string) []Finding { return []Finding{found} })
		}
	}
}

func (c *compiler) checkTodo(at path, todo []string) {
	for i, text := range todo {
		found := warning(at.index(i), "%s", text)
		c.flow.checks = append(c.flow.checks, func([]string) []Finding { return []Finding{found} })
	}
}

// spread returns the blocks given, and all that they lead to.
func spread(from []*block, next func(*block) []*block) map[*block]bool {
	found := map[*block]bool{}
	for pending := slices.Clone(from); len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if b != nil && !found[b] {
			found[b] = true
			pending = append(pending, next(b)...)
		}
	}
	return found
}

func (f *Flow) unreachable() (findings []Finding) {
	roots := slices.Clone(f.anywhere.targets)
	for _, b := range f.blocks {
		if b.entry {
			roots = append(roots, b)
		}
	}
	computed := false
	reached := spread(roots, func(b *block) []*block {
		computed = computed || b.links.computed
		return append(slices.Clip(b.links.targets), b.onError)
	})
	for _, name := range f.Blocks() {
		if !computed && !reached[f.blocks[name]] {
			findings = append(findings, warning(path{"blocks", name}, "nothing leads to this block; if another flow or the API does, give it entry: true"))
		}
	}
	return findings
}

// endlessLoops finds the loops from which no way leads to a wait or an end.
func (f *Flow) endlessLoops() (findings []Finding) {
	var havens []*block
	sources := map[*block][]*block{}
	for _, b := range f.blocks {
		_, jumps := b.next.(transfer)
		if b.stop != nil || b.next == nil || jumps || b.links.waits || b.links.computed {
			havens = append(havens, b)
		}
		for _, target := range b.links.targets {
			sources[target] = append(sources[target], b)
		}
	}
	settled := spread(havens, func(b *block) []*block { return sources[b] })
	for _, name := range f.Blocks() {
		var walk []string
		b := f.blocks[name]
		for ; !settled[b]; b = b.links.targets[len(b.links.targets)-1] {
			settled[b], walk = true, append(walk, b.name)
		}
		if start := slices.Index(walk, b.name); start >= 0 {
			const maxShown = 200
			loop := shorten(strings.Join(append(walk[start:], b.name), " → "), maxShown)
			found := warning(path{"blocks", b.name}, "this loop never waits and never ends: %s", loop)
			found.Serious = true
			findings = append(findings, found)
		}
	}
	return findings
}
