package store

import (
	"encoding/json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
)

// What a restore needs when flowai has gone on running after its backup began.

// CauseRestored is that of a campaign which a restore has paused.
const CauseRestored = "restored"

// HoldBack keeps from leaving what may have left since the backup: the desk's replies in the
// outbox, the campaigns' windows, and the campaigns themselves, whose names it returns.
func (r *Restoration) HoldBack() (campaigns []string, err error) {
	d := r.desk()
	for _, row := range read[struct{ ID, Payload string }](d, "SELECT id, payload FROM outbox") {
		var errand Errand
		if json.Unmarshal([]byte(row.Payload), &errand) == nil && errand.Reply != nil {
			errand.Reply.Restored = true
			payload, _ := json.Marshal(errand) // it was JSON a moment ago
			d.exec("UPDATE outbox SET payload = ? WHERE id = ?", string(payload), row.ID)
		}
	}
	// Their recipients stay queued, and are given up as unconfirmed.
	d.exec("DELETE FROM campaign_windows")
	campaigns = read[string](d, "UPDATE campaigns SET status = ?, cause = ?, reason = ? WHERE status = ? OR status = ? AND start_at <= ? RETURNING name",
		CampaignPaused, CauseRestored, "It was restored from a backup, and some who are pending may have been written to since. Resume it only if they may get it twice.",
		CampaignRunning, CampaignScheduled, r.store.now())
	return campaigns, d.err
}

func (r *Restoration) desk() *Desk { return &Desk{store: r.store, tx: r.db} }

// PendingMessage is one whose status was still to come through Redis.
type PendingMessage struct {
	ID, ChatID, ChannelType, Direction string
	// Arrived tells a customer's message, or an echo, from a reply. Its number is provisional.
	Arrived bool
}

// PendingMessages lists them, those of one chat in order.
func (r *Restoration) PendingMessages() ([]PendingMessage, error) {
	d := r.desk()
	pending := read[PendingMessage](d, `
		SELECT messages.id, chat_id, channel_type, direction, provider_id IS NOT NULL AS arrived FROM messages JOIN chats ON chats.id = chat_id
		WHERE status = ? ORDER BY seq, messages.id`, message.Pending)
	return pending, d.err
}

// Number gives a message that has arrived its place in the chat, as its status would have.
func (r *Restoration) Number(m PendingMessage, seq int64) error {
	status := message.Received
	if m.Direction == Out {
		status = message.Sent
	}
	return r.db.Exec("UPDATE messages SET seq = ?, status = ?, status_at = ? WHERE id = ?", seq, status, r.store.now(), m.ID).Error
}

// GiveUp fails a reply of which nobody knows whether it left.
func (r *Restoration) GiveUp(m PendingMessage, reason string) error {
	return r.db.Exec("UPDATE messages SET status = ?, status_at = ?, error = ? WHERE id = ?", message.Failed, r.store.now(), reason, m.ID).Error
}

// ChatStanding is what SQL says of a conversation.
type ChatStanding struct {
	// LastSeq leaves out the provisional numbers.
	LastSeq int64
	// Ticket is the latest, if there is any.
	Ticket *Ticket
	// Releasing is set if the outbox is about to give the conversation back to its flow.
	Releasing bool
}

// Standings looks up the chats of some sessions, and gives them by chat.
func (r *Restoration) Standings(sessionIDs []string) (map[string]ChatStanding, error) {
	asked := newBatch("chat text")
	for _, id := range sessionIDs {
		asked.add(topology.ChatID(id))
	}
	var rows []struct {
		Chat      string
		LastSeq   int64
		Releasing bool
	}
	if err := asked.run(r.db, &rows, `
		SELECT chat,
			COALESCE((SELECT seq FROM messages WHERE chat_id = chat AND (provider_id IS NULL OR status <> 'pending') ORDER BY seq DESC LIMIT 1), 0) AS last_seq,
			chat IN (SELECT chat_id FROM outbox WHERE payload LIKE '%"release":{%') AS releasing
		FROM batch`); err != nil {
		return nil, err
	}
	var tickets []Ticket
	if err := asked.run(r.db, &tickets, `SELECT * FROM tickets WHERE number IN (SELECT (SELECT max(number) FROM tickets WHERE chat_id = chat) FROM batch)`); err != nil {
		return nil, err
	}
	standings := make(map[string]ChatStanding, len(rows))
	for _, row := range rows {
		standings[row.Chat] = ChatStanding{LastSeq: row.LastSeq, Releasing: row.Releasing}
	}
	for _, t := range tickets {
		standing := standings[t.ChatID]
		standing.Ticket = &t
		standings[t.ChatID] = standing
	}
	return standings, nil
}

// Release has the outbox give the conversation of a ticket that people have closed back to its flow.
func (r *Restoration) Release(t *Ticket) error {
	d := r.desk()
	d.Enqueue(Errand{
		ID: ids.New(r.store.now()), ChatID: t.ChatID, TicketID: t.ID,
		Release: &event.Flow{Kind: event.KindHumanSessionEnded, Outcome: t.CloseReason, Tags: t.Tags},
	})
	return d.err
}
