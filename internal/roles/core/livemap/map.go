package livemap

import (
	"time"

	"github.com/flowai/flowai/internal/choreo"
)

// BehindAfter is the delay from which a group counts as falling behind.
const BehindAfter = 5 * time.Second

// The states of a group, from the worst.
const (
	StateUnattended = "unattended"
	StateBehind     = "behind"
	StateStopped    = "stopped"
	StateOK         = "ok"
)

// StreamMap is the choreography at one instant.
type StreamMap struct {
	At          time.Time       `json:"at" doc:"By Redis's clock, as are all ages."`
	Groups      []StreamGroup   `json:"groups" doc:"flowai's, and then those of other programs."`
	Processes   []LiveProcess   `json:"processes" doc:"Oldest first."`
	Paused      []PausedChannel `json:"pausedChannels"`
	DeadLetters int64           `json:"deadLetters" doc:"Those that are stored and have not been replayed."`
	Timers      int64           `json:"timers"`
	Memory      int64           `json:"redisMemory,omitempty" doc:"In bytes. Absent if Redis does not tell."`
	MaxMemory   int64           `json:"redisMaxMemory,omitempty" doc:"Absent if there is no limit."`
}

// StreamGroup is a consumer group.
type StreamGroup struct {
	Stream    string   `json:"stream"`
	Group     string   `json:"group"`
	Roles     []string `json:"roles" doc:"Those that consume it. Empty for another program's group."`
	Stage     string   `json:"stage" enum:"route,answer,send,beside" doc:"Its place on the way from a customer's message to the reply."`
	State     string   `json:"state" enum:"ok,stopped,behind,unattended" doc:"Without a consumer it is stopped or, if it has work, unattended. It is behind from a delay of 5 s."`
	Consumers int64    `json:"consumers"`
	Handled   int64    `json:"handled" doc:"Entries finished so far. It starts again if Redis is wiped."`
	Rate      *float64 `json:"rate,omitempty" doc:"Entries finished a second."`
	Lag       int64    `json:"lag" doc:"Entries not yet read."`
	Estimated bool     `json:"lagEstimated,omitempty"`
	Pending   int64    `json:"pending" doc:"Entries read and not finished: running, ready, waiting, gated, or behind another of their conversation."`
	Running   int64    `json:"running"`
	Ready     int64    `json:"ready" doc:"For a consumer that has room."`
	Waiting   int64    `json:"waiting" doc:"For a time, such as that of a retry."`
	Gated     int64    `json:"gated" doc:"Held by a rate limit or a pause."`
	OldestMS  int64    `json:"oldestMs" doc:"The age of the oldest unfinished entry."`
	DelayMS   int64    `json:"delayMs" doc:"The longest wait of an entry that could run."`
	DeadCount int64    `json:"deadLetters" doc:"Those that it gave up, and that have not been replayed."`
}

// LiveProcess is a running flowai. It is a replica of each of its roles.
type LiveProcess choreo.Process

// PausedChannel is one whose messages wait until a person mends something.
type PausedChannel struct {
	Channel string    `json:"channel"`
	Cause   string    `json:"cause" doc:"What Meta refuses, and what to do."`
	Since   time.Time `json:"since"`
}

func present(g choreo.GroupStats) StreamGroup {
	return StreamGroup{
		Stream: g.Stream, Group: g.Name, Roles: g.Roles(), Stage: string(g.Stage()), State: stateOf(g), Consumers: g.Consumers,
		Handled: g.Handled, Lag: g.Unread, Estimated: g.Estimated,
		Pending: g.Pending, Running: g.Running, Ready: g.Ready, Waiting: g.Waiting, Gated: g.Gated,
		OldestMS: g.Oldest.Milliseconds(), DelayMS: g.Delay.Milliseconds(),
	}
}

func stateOf(g choreo.GroupStats) string {
	switch {
	case g.Unattended():
		return StateUnattended
	case g.Consumers == 0:
		return StateStopped
	case g.Delay >= BehindAfter:
		return StateBehind
	}
	return StateOK
}
