package blip

import (
	"fmt"
	"slices"
	"strings"
)

// link finds the export that each subflow block and each Redirect names.
func (p *project) link() {
	for _, b := range p.bots {
		for _, st := range b.states {
			if st.isSubflow() {
				if st.callee = b.find(st, st.subflow, func(other *bot) bool { return other != b }); st.callee != nil {
					st.callee.called = true
				}
			}
		}
	}
	for _, b := range p.bots {
		for _, st := range b.everyState() {
			for _, list := range [][]action{st.entering, st.leaving, st.changed} {
				for i := range list {
					b.linkRedirect(st, &list[i])
				}
			}
		}
	}
	for _, b := range p.bots {
		b.markResumes()
	}
}

// pendingName stands for a block that is named once all are.
const pendingName = "?"

func (b *bot) linkRedirect(st *state, a *action) {
	if a.kind != "redirect" {
		return
	}
	isBot := func(other *bot) bool { return !other.called }
	if !hasVariables(a.address()) {
		if a.target = b.find(st, a.address(), isBot); a.target != nil {
			a.target.arrival = pendingName
		}
		return
	}
	others := slices.DeleteFunc(slices.Clone(b.project.bots), func(other *bot) bool { return !isBot(other) })
	if len(others) > 1 {
		for _, other := range others {
			a.target, other.arrival = other, pendingName
		}
	}
}

// find goes by the names of files. Blip adds to a name when it makes a bot, and
// browsers when they save one, so a part of the name will do if only one file has it.
func (b *bot) find(from *state, name string, fits func(*bot) bool) *bot {
	const shortest = 4
	wanted := addressKey(name)
	var near []*bot
	for _, other := range b.project.bots {
		if wanted == "" || !fits(other) {
			continue
		}
		if slices.ContainsFunc(other.aliases, func(alias string) bool { return addressKey(alias) == wanted }) {
			return other
		}
		stem := addressKey(other.aliases[0])
		if other != b && min(len(stem), len(wanted)) >= shortest && (strings.Contains(stem, wanted) || strings.Contains(wanted, stem)) {
			near = append(near, other)
		}
	}
	if len(near) != 1 {
		return nil
	}
	b.Remark("", from.title, fmt.Sprintf("%q was taken to mean the file %s.", name, near[0].File))
	return near[0]
}

// markResumes finds where Blip keeps the customer while another bot has them.
func (b *bot) markResumes() {
	if b.arrival == "" {
		return
	}
	for _, st := range b.states {
		for _, a := range slices.Concat(st.entering, st.leaving) {
			if a.redirects() {
				if rest, _ := b.restAfter(st, a); rest != b.root && rest.asks() {
					rest.resumes = true
				}
			}
		}
	}
}
