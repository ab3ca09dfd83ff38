package helpdesk

import (
	"slices"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// A deadline is something that happens to a ticket by itself.
type deadline struct {
	at   time.Time
	pass func(*shift, *store.Ticket)
}

// The targets that a ticket can breach.
const (
	targetFirstResponse = "firstResponse"
	targetResolution    = "resolution"
)

// deadlinesOf lists those that stand, soonest first.
func deadlinesOf(t *store.Ticket, queue *resource.Queue) (all []deadline) {
	add := func(stands bool, from time.Time, after time.Duration, pass func(*shift, *store.Ticket)) {
		if stands && !from.IsZero() {
			all = append(all, deadline{from.Add(after), pass})
		}
	}
	open, assigned, awaited := t.Open(), t.Status == store.TicketAssigned, !t.AwaitingSince.IsZero()
	answer, idle := queue.AnswerTimeout.Duration(), queue.IdleTimeout.Duration()

	add(open, t.ExpiresAt, 0, func(s *shift, t *store.Ticket) { s.endEpisode(t, closedLost) })
	add(!open, t.SurveyUntil, 0, (*shift).release)
	add(t.Status == store.TicketHeld, t.HeldUntil, 0, (*shift).holdEnds)
	add(assigned && awaited && answer > 0 && t.LastReplyAt.Before(t.AssignedAt), t.AssignedAt, answer, (*shift).answerIsLate)
	add(open && t.Status != store.TicketHeld && !awaited && idle > 0, t.LastReplyAt, idle, (*shift).customerIsQuiet)
	add(open && t.FirstResponseAt.IsZero() && !t.FirstResponseBreached, t.FirstResponseDue, 0, func(s *shift, t *store.Ticket) {
		t.FirstResponseBreached = true
		s.record(t, store.TicketEvent{Kind: eventBreached, Subject: targetFirstResponse})
	})
	add(open && !t.ResolutionBreached, t.ResolutionDue, 0, func(s *shift, t *store.Ticket) {
		t.ResolutionBreached = true
		s.record(t, store.TicketEvent{Kind: eventBreached, Subject: targetResolution})
	})
	slices.SortStableFunc(all, func(a, b deadline) int { return a.at.Compare(b.at) })
	return all
}

func nextDeadline(t *store.Ticket, queue *resource.Queue) time.Time {
	if all := deadlinesOf(t, queue); len(all) > 0 {
		return all[0].at
	}
	return time.Time{}
}

// review lets a ticket's soonest deadline pass, if its time has come. Its queue may have changed since that was worked out.
func (s *shift) review(t *store.Ticket) {
	if all := deadlinesOf(t, s.queue(t.Queue)); len(all) > 0 && !all[0].at.After(s.now) {
		all[0].pass(s, t)
		return
	}
	s.save(t, liveTicket)
}

func (s *shift) holdEnds(t *store.Ticket) {
	if inApp(t) && t.AwaitingSince.IsZero() {
		s.close(t, closedIdle, nil)
		return
	}
	s.resume(t)
}

func (s *shift) answerIsLate(t *store.Ticket) {
	others := slices.ContainsFunc(teamOf(s.queue(t.Queue), s.tx.Present()), func(a *store.Attendant) bool { return a.ID != t.AssigneeID })
	if others {
		s.requeue(t, requeuedUnanswered)
		return
	}
	// It would only come back to them.
	t.AssignedAt = s.now
	s.save(t, liveTicket)
}

func (s *shift) customerIsQuiet(t *store.Ticket) {
	s.say(t, s.queue(t.Queue).Messages.Idle)
	s.close(t, closedIdle, nil)
}

// inApp reports whether a ticket only keeps the bot quiet, while a person talks from the provider's own app.
func inApp(t *store.Ticket) bool {
	return t.OpenReason == openedByAppReply && t.Status == store.TicketHeld && t.AssigneeID == ""
}
