package helpdesk

import (
	"cmp"
	"slices"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// lookAhead is how many tickets past the free places are read, since some may be for nobody who is free.
const lookAhead = 50

// distribute gives waiting tickets to those who have room: by priority, then oldest first, across all queues.
func (s *shift) distribute() {
	present := s.tx.Present()
	teams := map[string][]*store.Attendant{}
	var waiting []store.Ticket
	for _, queue := range s.Catalog.Queues() {
		team, room := teamOf(queue, present), 0
		for _, member := range team {
			room += max(member.Capacity-member.Load, 0)
		}
		if room > 0 && queue.Rule != resource.RuleManual {
			teams[queue.Name], waiting = team, append(waiting, s.tx.Waiting(queue.Name, room+lookAhead)...)
		}
	}
	slices.SortFunc(waiting, func(a, b store.Ticket) int { return cmp.Or(b.Priority-a.Priority, cmp.Compare(a.Number, b.Number)) })
	for i := range waiting {
		t, queue := &waiting[i], s.queue(waiting[i].Queue)
		chosen := choose(queue, teams[t.Queue], t.PassedOverID, func() string { return s.tx.LastAttendant(t.ChatID) })
		if chosen != nil {
			chosen.Load++
			s.assign(t, &chosen.User)
		}
	}
}

// teamOf picks the members of a queue who are online.
func teamOf(queue *resource.Queue, present []store.Attendant) (team []*store.Attendant) {
	for i, user := range present {
		if user.Presence == store.Online && !user.Disabled && queue.Has(user.Email) {
			team = append(team, &present[i])
		}
	}
	return team
}

// choose applies a queue's rule. It returns nil if the ticket must wait.
func choose(queue *resource.Queue, team []*store.Attendant, passedOverID string, lastAttendant func() string) *store.Attendant {
	free := slices.DeleteFunc(slices.Clone(team), func(a *store.Attendant) bool {
		return a.Load >= a.Capacity || a.ID == passedOverID && len(team) > 1
	})
	if len(free) == 0 {
		return nil
	}
	if queue.PreferLast {
		last := lastAttendant()
		if i := slices.IndexFunc(free, func(a *store.Attendant) bool { return a.ID == last }); i >= 0 {
			return free[i]
		}
	}
	return slices.MinFunc(free, func(a, b *store.Attendant) int {
		if queue.Rule != resource.RuleRoundRobin && a.Load != b.Load {
			return a.Load - b.Load
		}
		return cmp.Compare(a.Rotation, b.Rotation)
	})
}

// setPresence changes a user's. One who goes offline gives their tickets back to the line.
func (s *shift) setPresence(userID, presence, breakName string) {
	s.tx.SetPresence(userID, presence, breakName)
	s.unsettled, s.news = true, append(s.news, news{rooms: []string{RoomEverybody}, event: livePresence, payload: presenceNews{userID}})
	if presence == store.Offline {
		for _, t := range s.tx.AssignedTo(userID) {
			s.requeue(&t, requeuedOffline)
		}
	}
}

// recall takes back the tickets that their attendants may no longer see, since they have left a restricted queue.
func (s *shift) recall() {
	queues := s.Catalog.Queues()
	for _, queue := range queues {
		if !queue.Restricted {
			continue
		}
		for _, user := range s.tx.Assignees(queue.Name) {
			if !rest.UserCaller(user, queues).Sight.Hears(queue.Name) {
				for _, t := range s.tx.KeptBy(user.ID, queue.Name) {
					s.requeue(&t, requeuedOutsider)
				}
			}
		}
	}
}
