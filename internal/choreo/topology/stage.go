package topology

import (
	"slices"
	"strings"
)

// Stage is a group's place on the way from a customer's message to its reply.
type Stage string

// The stages, in order. A group that is Beside that way keeps records, or does other work.
const (
	Routing   Stage = "route"
	Answering Stage = "answer"
	Sending   Stage = "send"
	Beside    Stage = "beside"
)

// Stage follows from the group's stream.
func (g Group) Stage() Stage {
	switch {
	case g.Order != Ordered:
		return Beside
	case g.Stream == string(Incoming):
		return Routing
	case slices.ContainsFunc(Routes(), func(r Route) bool { return r.Stream == g.Stream }):
		return Answering
	case slices.Contains([]string{string(OutgoingMeta), string(OutgoingIG), string(OutgoingChat)}, g.Stream):
		return Sending
	}
	return Beside
}

// Roles lists those that consume the group.
func (g Group) Roles() []string {
	if g.Role == "" {
		return []string{}
	}
	return strings.Split(g.Role, " or ")
}
