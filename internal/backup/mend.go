package backup

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
)

// A mender makes one state of a live backup, whose sessions are a moment older than its
// entries, and those than its database. Where they differ, the database is right.
// It is shown every entry, then every session, and holds only what was in flight.
type mender struct {
	database *store.Restoration
	store    *store.Store
	// flights is by session. covered says of each pending message whether an entry will see to it.
	flights map[string]*inFlight
	pending []store.PendingMessage
	covered map[string]bool
	// ended has the AI tickets whose closing is on a stream.
	ended map[string]bool
}

type inFlight struct {
	lastSeq int64
	// arrived lists the messages that SQL has under a provisional number.
	arrived []store.PendingMessage
	met     bool
}

func newMender(database *store.Restoration, s *store.Store) (m *mender, paused []string, err error) {
	m = &mender{database: database, store: s, flights: map[string]*inFlight{}, covered: map[string]bool{}, ended: map[string]bool{}}
	if m.pending, err = database.PendingMessages(); err != nil {
		return nil, nil, err
	}
	for _, p := range m.pending {
		if m.covered[p.ID] = false; p.Arrived {
			of := m.inFlightOf(topology.SessionID(p.ChannelType, p.ChatID))
			of.arrived = append(of.arrived, p)
		}
	}
	paused, err = database.HoldBack()
	return m, paused, err
}

func (m *mender) inFlightOf(session string) *inFlight {
	if m.flights[session] == nil {
		m.flights[session] = &inFlight{}
	}
	return m.flights[session]
}

func (m *mender) cover(messageID string) {
	if _, pending := m.covered[messageID]; pending {
		m.covered[messageID] = true
	}
}

func (m *mender) mendEntries(entries []choreo.SavedEntry) {
	for _, e := range entries {
		if e.Seq() > 0 {
			of := m.inFlightOf(e.Key())
			of.lastSeq = max(of.lastSeq, e.Seq())
		}
		switch e.Stream {
		case string(topology.Incoming):
			m.cover(e.ID())
		case string(topology.OutgoingMeta), string(topology.OutgoingIG):
			if _, unsent := e.Unfinished["send"]; unsent {
				m.cover(e.ID())
				withhold(e)
			}
		case string(topology.Status):
			if status := decode[event.Status](e); status.Status != "" {
				m.cover(status.MessageID)
			}
		case string(topology.Helpdesk):
			if episode := decode[event.Helpdesk](e).Episode; episode != nil && episode.Outcome != "" {
				m.ended[episode.TicketID] = true
			}
		}
	}
}

// decode leaves a malformed payload to become a dead letter.
func decode[T any](e choreo.SavedEntry) (payload T) {
	_ = json.Unmarshal(e.Payload(), &payload)
	return payload
}

// withhold sets event.Outgoing.Restored, and keeps every other field byte for byte.
func withhold(e choreo.SavedEntry) {
	if fields := decode[map[string]json.RawMessage](e); fields != nil {
		fields["restored"] = json.RawMessage("true")
		payload, _ := json.Marshal(fields) // it was JSON a moment ago
		e.SetPayload(payload)
	}
}

func (m *mender) mendSessions(sessions []choreo.SavedSession) error {
	ids := make([]string, len(sessions))
	for i, s := range sessions {
		ids[i] = s.ID
	}
	standings, err := m.database.Standings(ids)
	for i := 0; i < len(sessions) && err == nil; i++ {
		standing := standings[topology.ChatID(sessions[i].ID)]
		if err = m.renumber(sessions[i], standing); err == nil {
			sessions[i], err = m.followTicket(sessions[i], standing)
		}
	}
	return err
}

// renumber puts a session's count past every number that is in use, and numbers the messages whose status was missed.
func (m *mender) renumber(s choreo.SavedSession, standing store.ChatStanding) error {
	seq := max(s.Seq(), standing.LastSeq)
	if of := m.flights[s.ID]; of != nil {
		seq = max(seq, of.lastSeq)
		for _, p := range of.arrived {
			if m.covered[p.ID] {
				continue
			}
			seq++
			if err := m.database.Number(p, seq); err != nil {
				return err
			}
		}
		*of = inFlight{lastSeq: seq, met: true} // a session can be in a backup twice
	}
	s.SetSeq(seq)
	return nil
}

// followTicket catches a session up with a ticket that was opened or closed after it was read.
func (m *mender) followTicket(s choreo.SavedSession, standing store.ChatStanding) (choreo.SavedSession, error) {
	switch t, mode := standing.Ticket, s.Mode(); {
	case t == nil:
	// An AI ticket trails its session, which may rightly have gone on to people or back to the flow.
	case t.WithPeople() && mode != topology.ModeHuman, t.Open() && mode == topology.ModeFlow && !m.ended[t.ID]:
		state, err := m.store.StateOf(t.ID, t.Snapshot)
		return s.HandedTo(t.Mode(), state), err
	case mode == topology.ModeHuman && !t.Open() && t.Kind == store.TicketHuman && t.SurveyUntil.IsZero() && !standing.Releasing && !s.ChangingHands():
		return s, m.database.Release(t)
	}
	return s, nil
}

// finish loads the sessions that began after they would have been read, and fails the replies that nothing will tell of.
func (m *mender) finish(load func([]choreo.SavedSession) error) error {
	var late []choreo.SavedSession
	for _, id := range slices.Sorted(maps.Keys(m.flights)) {
		if !m.flights[id].met {
			late = append(late, choreo.BlankSession(id))
		}
	}
	for sessions := range slices.Chunk(late, page) {
		if err := load(sessions); err != nil {
			return err
		}
	}
	for _, p := range m.pending {
		// A visitor reads the history, so a reply that is stored has left.
		if !p.Arrived && !m.covered[p.ID] && p.ChannelType != topology.Webchat {
			if err := m.database.GiveUp(p, message.MayHaveLeft); err != nil {
				return err
			}
		}
	}
	return nil
}
