package choreo

import (
	"strconv"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// What a backup holds of Redis. These are stored formats: add fields freely,
// never rename or reuse one. They say nothing of lanes, leases or Redis's own
// encodings, so any later release can load them into any Redis or Valkey.

// SavedKey is a string or a hash that stands by itself.
type SavedKey struct {
	// Name lacks the prefix.
	Name   string            `json:"name"`
	Value  string            `json:"value,omitempty"`
	Fields map[string]string `json:"fields,omitempty"`
	// TTL is the milliseconds that it had left, or 0 if it does not expire.
	TTL int64 `json:"ttl,omitempty"`
}

// SavedSession is a session with all that belongs to it, as of one instant.
type SavedSession struct {
	ID      string            `json:"id"`
	Fields  map[string]string `json:"fields"`
	TTL     int64             `json:"ttl,omitempty"`
	Mailbox []string          `json:"mailbox,omitempty"`
	// Timers has, by name, when those that have not fired are due, in milliseconds since 1970.
	Timers map[string]int64 `json:"timers,omitempty"`
	// ListensFor is the milliseconds for which it can still be found under the key that it listens on.
	ListensFor int64 `json:"listensFor,omitempty"`
	// Turn is the entry that has its turn.
	Turn *SavedEntry `json:"turn,omitempty"`
}

// SavedEntry is an entry that some group has yet to finish.
type SavedEntry struct {
	Stream string            `json:"stream"`
	Place  string            `json:"place"`
	Fields map[string]string `json:"fields"`
	// Unfinished has those groups, each with how far it had come.
	Unfinished map[string]SavedProgress `json:"unfinished"`
}

// SavedProgress is what a group has on record for an entry.
type SavedProgress struct {
	Memo   string `json:"memo,omitempty"`
	Signal string `json:"signal,omitempty"`
}

// ID is the event's.
func (e SavedEntry) ID() string { return e.Fields[fieldID] }

// Key is what the entry is ordered by.
func (e SavedEntry) Key() string { return e.Fields[fieldKey] }

// Seq is the number of a numbered event, and 0 for any other.
func (e SavedEntry) Seq() int64 { return number(e.Fields[fieldSeq]) }

// Payload is the event in JSON.
func (e SavedEntry) Payload() []byte { return []byte(e.Fields[fieldPayload]) }

// SetPayload replaces the event.
func (e SavedEntry) SetPayload(payload []byte) { e.Fields[fieldPayload] = string(payload) }

// BlankSession is a session in which nothing has happened yet.
func BlankSession(id string) SavedSession {
	return SavedSession{ID: id, TTL: (24 * time.Hour).Milliseconds(), Fields: map[string]string{
		"v": formatVersion, "mode": string(topology.ModeFlow), "state": "", "turn": "", "epoch": "0", "seq": "0", "timers": "0", "inboundAt": "0",
	}}
}

// Mode says who has the conversation.
func (s SavedSession) Mode() topology.Mode { return topology.Mode(s.Fields["mode"]) }

// Seq is the number of its latest message.
func (s SavedSession) Seq() int64 { return number(s.Fields["seq"]) }

// SetSeq makes its next message the one after seq.
func (s SavedSession) SetSeq(seq int64) { s.Fields["seq"] = strconv.FormatInt(seq, 10) }

// ChangingHands reports whether the handler of its mode has yet to take it up.
func (s SavedSession) ChangingHands() bool {
	var mail wireMail
	return len(s.Mailbox) > 0 && json.Unmarshal([]byte(s.Mailbox[0]), &mail) == nil && mail.Mode != ""
}

// HandedTo is the session as a ticket would bring it back: in that mode and state, with no mail and no timers.
func (s SavedSession) HandedTo(mode topology.Mode, state []byte) SavedSession {
	handed := BlankSession(s.ID)
	for _, name := range []string{"epoch", "seq", "inboundAt", "chat"} {
		if value, has := s.Fields[name]; has {
			handed.Fields[name] = value
		}
	}
	handed.Fields["mode"], handed.Fields["state"], handed.TTL = string(mode), string(state), 0
	return handed
}
