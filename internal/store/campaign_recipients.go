package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/message"
)

// A recipient's status is its message's, or one of these. Pending means that its turn has not come.
const (
	// RecipientQueued is on the stream, and not yet with Meta.
	RecipientQueued  message.Status = "queued"
	RecipientSkipped message.Status = "skipped"
	// RecipientReplied is only for a query: it selects those who have answered, whatever their status.
	RecipientReplied message.Status = "replied"
)

const maxOrdinal = 99_999_999

// Recipient is one person of a campaign.
type Recipient struct {
	ID      string
	Ordinal int64
	// Phone and Data, the list's row in JSON, are not read for a change.
	Phone, Data string
	Status      message.Status
	// Cause is Meta's code or a word of ours, on one that failed or was skipped.
	Cause, Reason                                    string
	Attempts                                         int
	ChatID                                           string
	QueuedAt, SentAt, DeliveredAt, ReadAt, RepliedAt time.Time
}

// recipientID sorts as the list does, so that an import only ever appends to the index.
func recipientID(campaignID string, ordinal int64) string {
	return fmt.Sprintf("%s-%08d", campaignID, ordinal)
}

// MessageID is the id of the message of the latest attempt.
func (r Recipient) MessageID() string { return r.ID + "-" + strconv.Itoa(r.Attempts) }

// RecipientOf reads a message's id. ok is false if it is not a campaign's.
func RecipientOf(messageID string) (campaignID, recipientID string, ok bool) {
	parts := strings.Split(messageID, "-")
	if len(parts) != 3 {
		return "", "", false
	}
	return parts[0], parts[0] + "-" + parts[1], true
}

// RecipientQuery selects a page of a campaign's recipients, in the list's order.
type RecipientQuery struct {
	Status message.Status
	// After is an ordinal.
	After int64
	Limit int
}

// Recipients lists a campaign's.
func (s *Store) Recipients(ctx context.Context, c Campaign, q RecipientQuery) (recipients []Recipient, err error) {
	db := s.reads.WithContext(ctx).Table("campaign_recipients").Limit(q.Limit)
	switch q.Status {
	case "":
		db = db.Where("id > ? AND id <= ?", recipientID(c.ID, q.After), recipientID(c.ID, c.Size)).Order("id")
	case RecipientReplied:
		db = db.Where("campaign_id = ? AND replied_at IS NOT NULL AND ordinal > ?", c.ID, q.After).Order("ordinal")
	default:
		db = db.Where("campaign_id = ? AND status = ? AND ordinal > ? AND ordinal <= ?", c.ID, q.Status, q.After, c.Size).Order("ordinal")
	}
	err = db.Find(&recipients).Error
	return recipients, classify(err)
}

// Replies counts the recipients who have answered, for each of some campaigns.
func (s *Store) Replies(ctx context.Context, campaignIDs ...string) (map[string]int64, error) {
	var rows []struct {
		CampaignID string
		Replies    int64
	}
	err := s.reads.WithContext(ctx).Raw(`
		SELECT campaign_id, count(*) AS replies FROM campaign_recipients
		WHERE campaign_id IN ? AND replied_at IS NOT NULL GROUP BY campaign_id`, campaignIDs).Scan(&rows).Error
	replies := map[string]int64{}
	for _, row := range rows {
		replies[row.CampaignID] = row.Replies
	}
	return replies, classify(err)
}

// ChangeRecipients saves what change makes of a campaign and of those of the recipients that exist, unless it fails.
func (s *Store) ChangeRecipients(ctx context.Context, campaignID string, ids []string, change func(*Campaign, []Recipient) error) error {
	_, err := s.withCampaign(ctx, campaignID, func(tx *gorm.DB, c *Campaign) error { return changeRecipients(tx, c, ids, change) })
	return err
}

func changeRecipients(tx *gorm.DB, c *Campaign, ids []string, change func(*Campaign, []Recipient) error) error {
	asked := newBatch("asked text")
	for _, id := range ids {
		asked.add(id)
	}
	var before []Recipient
	if err := asked.run(tx, &before, `
		SELECT id, status, cause, reason, attempts, chat_id, queued_at, sent_at, delivered_at, read_at
		FROM batch CROSS JOIN campaign_recipients WHERE id = asked`); err != nil {
		return err
	}
	after := append([]Recipient(nil), before...)
	if err := change(c, after); err != nil {
		return err
	}
	rows := newBatch("recipient text", "new_status text", "new_cause text", "new_reason text", "new_attempts integer", "new_chat text",
		"new_queued timestamptz", "new_sent timestamptz", "new_delivered timestamptz", "new_read timestamptz")
	unreached := map[string]string{}
	for i, r := range after {
		if r == before[i] {
			continue
		}
		c.Tally.add(before[i], -1)
		c.Tally.add(r, 1)
		rows.add(r.ID, r.Status, orNull(r.Cause), orNull(r.Reason), r.Attempts, orNull(r.ChatID), r.QueuedAt, r.SentAt, r.DeliveredAt, r.ReadAt)
		if r.Status == message.Failed || r.Status == message.Pending {
			unreached[r.ChatID] = r.ID
		}
	}
	if err := rows.run(tx, nil, `
		UPDATE campaign_recipients SET status = new_status, cause = new_cause, reason = new_reason, attempts = new_attempts, chat_id = new_chat,
			queued_at = new_queued, sent_at = new_sent, delivered_at = new_delivered, read_at = new_read
		FROM batch WHERE id = recipient`); err != nil {
		return err
	}
	return withdrawPromises(tx, unreached)
}
