package store

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/message"
)

// Mask is the text of a message that answered a sensitive question.
const Mask = "***"

// maxJourney is the length at which a journey stops growing, should a status be repeated without end.
const maxJourney = 4096

// Progress is news of a message.
type Progress struct {
	// MessageID may be empty if Channel and ProviderID name an outbound message.
	MessageID, Channel, ProviderID string

	Status  message.Status
	At      time.Time
	Failure *message.Failure
	// Pricing is kept from the first news that has it.
	Pricing *message.Pricing
	Resent  bool
	// Sensitive masks the message's text and content.
	Sensitive bool
	// Covers means that the status also holds for the chat's earlier replies.
	Covers bool
	// Seq, if not zero, replaces a provisional number.
	Seq int64
	// Journey is added to the message's.
	Journey message.Journey
}

// merge gives the effect of p and then other.
func (p Progress) merge(other Progress) Progress {
	merged := p
	if other.Status.Rank() > p.Status.Rank() {
		merged = other
	}
	merged.ProviderID, merged.Resent, merged.Seq = cmp.Or(p.ProviderID, other.ProviderID), p.Resent || other.Resent, cmp.Or(p.Seq, other.Seq)
	merged.Sensitive, merged.Pricing = p.Sensitive || other.Sensitive, cmp.Or(p.Pricing, other.Pricing)
	merged.Journey = p.Journey + other.Journey
	return merged
}

// Advance moves statuses forward, never back, so the order of news does not
// matter. For each item it reports whether its message is stored.
func (s *Store) Advance(ctx context.Context, news []Progress) (found []bool, err error) {
	messageIDs, err := s.messageIDs(ctx, news)
	if err != nil {
		return nil, classify(err)
	}
	merged := map[string]Progress{}
	for i, item := range news {
		if id := messageIDs[i]; id != "" {
			merged[id] = merged[id].merge(item)
		}
	}
	rows := newBatch("message text", "new_rank integer", "new_status text", "new_at timestamptz", "new_code integer", "new_error text",
		"new_provider_id text", "new_resent boolean", "new_seq bigint", "new_journey text", "mask text", "new_category text", "new_billable boolean")
	for _, id := range sortedKeys(merged) {
		p := merged[id]
		failure := cmp.Or(p.Failure, &message.Failure{})
		var mask, category, billable any
		if p.Sensitive {
			mask = Mask
		}
		if p.Pricing != nil {
			category, billable = p.Pricing.Category, p.Pricing.Billable
		}
		rows.add(id, p.Status.Rank(), p.Status, p.At, orNull(failure.Code), orNull(failure.Reason), orNull(p.ProviderID), p.Resent, orNull(p.Seq),
			orNull(string(p.Journey)), mask, category, billable)
	}
	var updated []string
	err = rows.run(s.writes.WithContext(ctx), &updated, fmt.Sprintf(`
		UPDATE messages SET
			status      = CASE WHEN %[1]s THEN new_status ELSE status END,
			status_at   = CASE WHEN %[1]s THEN new_at ELSE status_at END,
			error_code  = CASE WHEN %[1]s THEN new_code ELSE error_code END,
			error       = CASE WHEN %[1]s THEN new_error ELSE error END,
			provider_id = COALESCE(provider_id, new_provider_id),
			resent      = resent OR new_resent,
			journey     = CASE WHEN journey IS NULL THEN new_journey WHEN new_journey IS NULL OR length(journey) > %[2]d THEN journey ELSE journey || new_journey END,
			text        = COALESCE(mask, text),
			content     = CASE WHEN mask IS NULL THEN content ELSE '{}' END,
			seq         = COALESCE(new_seq, seq),
			pricing_category = COALESCE(pricing_category, new_category),
			billable         = COALESCE(billable, new_billable)
		FROM batch WHERE id = message
		RETURNING id`, "new_rank > "+rankOfStatus(), maxJourney))
	if err != nil {
		return nil, classify(err)
	}
	stored := make(map[string]bool, len(updated))
	for _, id := range updated {
		stored[id] = true
	}
	found = make([]bool, len(news))
	for i, id := range messageIDs {
		if found[i] = stored[id]; found[i] {
			if err := s.spread(ctx, id, news[i]); err != nil {
				return nil, classify(err)
			}
		}
	}
	return found, nil
}

// coveredMessages bounds how far back one receipt reaches.
const coveredMessages = 200

// spread applies what a status says of more than its message.
func (s *Store) spread(ctx context.Context, messageID string, p Progress) error {
	switch {
	// A gateway refuses under the same code, which is no word of the customer's.
	case p.Failure != nil && p.Failure.Code == codeMarketingStopped && !strings.HasPrefix(p.Failure.Reason, message.NotSent):
		return stopMarketingAfter(s.writes.WithContext(ctx), messageID, p.At)
	case !p.Covers:
		return nil
	}
	db := s.writes.WithContext(ctx)
	var last Message
	if err := db.Select("chat_id, seq").Take(&last, "id = ?", messageID).Error; err != nil {
		return err
	}
	covered := message.Journey("").With(message.Milestone{What: string(p.Status), At: p.At, Covered: true})
	return db.Exec(`
		UPDATE messages SET status = ?, status_at = ?, journey = journey || ?
		WHERE chat_id = ? AND seq < ? AND seq >= ? AND direction = 'out' AND status IN ('accepted', 'sent', 'delivered') AND status <> ?`,
		p.Status, p.At.UTC(), string(covered), last.ChatID, last.Seq, last.Seq-coveredMessages, p.Status).Error
}

// rankOfStatus is message.Status.Rank in SQL.
func rankOfStatus() string {
	expression := "CASE status"
	for rank, status := range message.Statuses() {
		expression += fmt.Sprintf(" WHEN '%s' THEN %d", status, rank)
	}
	return expression + " END"
}

// messageIDs names the message of each item, or gives "" where the provider's id is unknown.
func (s *Store) messageIDs(ctx context.Context, news []Progress) ([]string, error) {
	messageIDs := make([]string, len(news))
	asked := newBatch("item integer", "asked_channel text", "asked_id text")
	for i, item := range news {
		if messageIDs[i] = item.MessageID; item.MessageID == "" {
			asked.add(i, item.Channel, item.ProviderID)
		}
	}
	var rows []struct {
		Item int
		ID   string
	}
	err := asked.run(s.writes.WithContext(ctx), &rows, `
		SELECT item, id FROM batch CROSS JOIN messages
		WHERE provider_id = asked_id AND channel = asked_channel AND direction = 'out'`)
	for _, row := range rows {
		messageIDs[row.Item] = row.ID
	}
	return messageIDs, err
}
