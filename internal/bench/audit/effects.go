package audit

import (
	"slices"
	"time"
)

// The kinds of ticket.
const (
	humanTicket = "human"
	agentTicket = "ai"
)

// checkTickets sees that each visit made one ticket, and closed it.
func (k *check) checkTickets() {
	made := map[string]int{}
	for _, t := range k.Tickets {
		if made[t.Kind]++; t.Status != "closed" {
			k.found(WrongTickets, time.Time{}, "a ticket of the kind %s is still %s", t.Kind, t.Status)
		}
	}
	if made[humanTicket] != k.visits[Desk] {
		k.found(WrongTickets, time.Time{}, "%d visits to the desk made %d tickets", k.visits[Desk], made[humanTicket])
	}
	if made[agentTicket] != k.visits[Agent] {
		k.found(WrongTickets, time.Time{}, "%d visits to the agent made %d tickets", k.visits[Agent], made[agentTicket])
	}
	k.verdict.Tickets += len(k.Tickets)
}

// checkCalls sees that each order took effect once at a system that honours Idempotency-Key.
func (k *check) checkCalls() {
	keys, owners := map[*message][]string{}, map[string]*message{}
	for _, call := range k.events(Called) {
		m := k.message(Parse(call.Text).Label())
		switch owner := owners[call.ID]; {
		case m == nil || m.wants != Order && m.wants != Book:
			k.found(WrongEffects, call.At, "a tool was called for %q, which asked for none", call.Text)
		case call.ID == "" || owner != nil && owner != m:
			k.found(WrongEffects, call.At, "the call for %q has no Idempotency-Key of its own", m.Text)
		default:
			keys[m], owners[call.ID] = append(keys[m], call.ID), m
		}
	}
	fellBack := slices.ContainsFunc(k.replies, func(r *reply) bool { return r.First == Sorry })
	for _, m := range k.messages {
		calls, effects := len(keys[m]), len(slices.Compact(slices.Sorted(slices.Values(keys[m]))))
		// An agent that dies just before a call does not make it after all.
		needed := m.wants == Order && m.answeredBy == Bot || m.wants == Book && m.answeredBy == Agent && !fellBack
		switch {
		case effects > 1:
			k.found(WrongEffects, m.At, "%q took effect %d times", m.Text, effects)
		case calls > 1 && m.wants == Book:
			k.found(WrongEffects, m.At, "the agent made the call for %q %d times", m.Text, calls)
		case calls == 0 && needed:
			k.found(WrongEffects, m.At, "%q was answered, and never took effect", m.Text)
		default:
			k.verdict.RepeatedCalls += calls - effects
		}
		k.verdict.ToolEffects += effects
	}
}

// checkCampaign sees that only those on the list got the offer, and that the campaign knows how far it came.
func (k *check) checkCampaign() {
	offers := slices.DeleteFunc(slices.Clone(k.replies), func(r *reply) bool { return r.First != Offer })
	for _, r := range offers {
		if len(k.events(Listed)) == 0 || r.Label().Customer != k.Customer {
			k.found(Misrouted, r.at, "%q was meant for somebody else", r.text)
		}
	}
	k.verdict.Offers += len(offers)
	for _, listed := range k.events(Listed) {
		switch {
		case len(k.Recipients) != 1:
			k.found(StoredWrongly, listed.At, "the campaign has this recipient %d times", len(k.Recipients))
		case len(offers) == 0:
			k.found(Lost, listed.At, "the campaign's message never came, and its recipient is %s", k.Recipients[0])
		case !slices.Contains(k.statusesOf(offers[0]), k.Recipients[0]):
			k.found(WrongStatus, offers[0].at, "the campaign's recipient is %s, not %s", k.Recipients[0], k.statusesOf(offers[0])[0])
		}
	}
}
