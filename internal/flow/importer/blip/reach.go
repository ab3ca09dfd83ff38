package blip

import (
	"slices"
	"strings"
)

// reach is what may have happened earlier in the turn. Only the states that it
// reaches need the longer expressions that allow for it.
type reach int

const (
	afterTimeout reach = 1 << iota
	afterRedirect
	afterOptions
	afterTicket
)

// spreader carries one kind of reach through the states that do not wait.
type spreader struct {
	kind    reach
	pending []place
	// everywhere has the bots in which a variable target has spread it to all states.
	everywhere map[*bot]bool
	// returned has the subflows from whose end it has spread to their callers.
	returned map[*bot]bool
}

type place struct {
	*bot
	*state
}

func (p *project) markReach() {
	timeouts, redirects, options := newSpreader(afterTimeout), newSpreader(afterRedirect), newSpreader(afterOptions)
	tickets := newSpreader(afterTicket)
	for _, b := range p.bots {
		for _, st := range b.states {
			at := place{b, st}
			if st.isDesk() {
				tickets.leave(at)
			}
			b.offers = b.offers || slices.ContainsFunc(st.actions(), action.mayOffer)
			if _, has := readTimeSpan(st.input.get("expiration").word()); has {
				b.timesOut = true
				timeouts.leave(at)
			}
			if b.arrival != "" && (st == b.root || st.resumes) {
				b.redirected = true
				redirects.leave(at)
			}
			if slices.ContainsFunc(st.entering, action.mayOffer) {
				options.enter(at)
			}
			if slices.ContainsFunc(st.leaving, action.mayOffer) {
				options.leave(at)
			}
		}
	}
	for _, s := range []*spreader{timeouts, redirects, options, tickets} {
		s.spread()
	}
}

func newSpreader(kind reach) *spreader {
	return &spreader{kind: kind, everywhere: map[*bot]bool{}, returned: map[*bot]bool{}}
}

func (s *spreader) enter(at place) {
	if at.onEntering&s.kind != 0 {
		return
	}
	at.onEntering |= s.kind
	at.timesOut = at.timesOut || s.kind == afterTimeout
	at.redirected = at.redirected || s.kind == afterRedirect
	if at.callee != nil {
		s.enter(place{at.callee, at.callee.root})
	}
	if !at.alwaysAsks() && !at.handsOver() {
		s.leave(at)
	}
}

func (s *spreader) leave(at place) {
	if at.onLeaving&s.kind == 0 {
		at.onLeaving |= s.kind
		s.pending = append(s.pending, at)
	}
}

func (s *spreader) spread() {
	for len(s.pending) > 0 {
		from := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		for _, o := range from.outputs {
			if to := from.byID[o.to]; to != nil {
				s.enter(place{from.bot, to})
			} else if hasVariables(o.to) && !s.everywhere[from.bot] && s.kind != afterTicket {
				s.everywhere[from.bot] = true
				for _, to := range from.states {
					s.enter(place{from.bot, to})
				}
			}
		}
		if from.ends && !s.returned[from.bot] {
			s.returned[from.bot] = true
			s.leaveCallers(from.bot)
		}
	}
}

func (s *spreader) leaveCallers(callee *bot) {
	for _, b := range callee.project.bots {
		for _, st := range b.states {
			if st.callee == callee {
				b.timesOut = b.timesOut || s.kind == afterTimeout
				s.leave(place{b, st})
			}
		}
	}
}

func (a action) mayOffer() bool {
	kind, content := a.settings.get("type").word(), a.settings.get("content").text()
	if a.kind == "sendrawmessage" || a.kind == "sendmessagefromhttp" {
		return kind != plainText
	}
	return a.kind == "sendmessage" && kind != plainText &&
		(hasVariables(kind) || strings.HasPrefix(content, "{{") || strings.Contains(content, `"options"`) || strings.Contains(content, `"interactive"`))
}
