package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
)

// CampaignWindow is some messages that must reach the stream together, and once.
type CampaignWindow struct {
	ID, CampaignID string
	// Payload is JSON.
	Payload string
}

// Claim is the turn of some recipients.
type Claim struct {
	Window     CampaignWindow
	Recipients []string
	// Start is promised to the next message, before Until, of each that Change queues. Its Flow may be empty.
	Start event.Start
	Until time.Time
	// Change is as in [Store.ChangeRecipients]. It must fail if the claim is out of date.
	Change func(*Campaign, []Recipient) error
}

// ClaimRecipients changes recipients and stores their window, in one transaction.
func (s *Store) ClaimRecipients(ctx context.Context, claim Claim) error {
	w := claim.Window
	_, err := s.withCampaign(ctx, w.CampaignID, func(tx *gorm.DB, c *Campaign) error {
		promises := map[string]promise{}
		if err := changeRecipients(tx, c, claim.Recipients, func(c *Campaign, recipients []Recipient) error {
			err := claim.Change(c, recipients)
			for _, r := range recipients {
				if r.Status == RecipientQueued {
					promises[r.ChatID] = promise{Start: claim.Start, Until: claim.Until, Recipient: r.ID}
				}
			}
			return err
		}); err != nil || len(promises) == 0 {
			return err
		}
		if err := savePromises(tx, promises); err != nil {
			return err
		}
		c.FedAt = s.now()
		return tx.Exec("INSERT INTO campaign_windows (id, campaign_id, payload) VALUES (?, ?, ?)", w.ID, c.ID, w.Payload).Error
	})
	return err
}

// CampaignWindows lists those that may not have reached the stream.
func (s *Store) CampaignWindows(ctx context.Context) (windows []CampaignWindow, err error) {
	err = s.reads.WithContext(ctx).Order("id").Find(&windows).Error
	return windows, classify(err)
}

// FinishCampaignWindow removes one that has.
func (s *Store) FinishCampaignWindow(ctx context.Context, w CampaignWindow) error {
	_, err := s.withCampaign(ctx, w.CampaignID, func(tx *gorm.DB, c *Campaign) error {
		c.FedAt = s.now()
		return tx.Exec("DELETE FROM campaign_windows WHERE id = ?", w.ID).Error
	})
	return err
}

// Destination is a chat that a campaign is about to write to.
type Destination struct {
	Chat
	LastSeq int64
	// RecipientID is one of the campaign's that has had this chat, if any: a contact can have several phones.
	RecipientID string
}

// Destinations finds or makes the chat with each of some people, with its open ticket.
func (s *Store) Destinations(ctx context.Context, campaignID string, people []Sender) ([]Destination, error) {
	arrivals := make([]Arrival, len(people))
	for i, person := range people {
		arrivals[i].From = person
	}
	chats, err := s.identify(ctx, arrivals)
	if err != nil {
		return nil, classify(err)
	}
	asked, destinations := newBatch("item integer", "chat text", "campaign text"), make([]Destination, len(chats))
	for i, chat := range chats {
		destinations[i].Chat = *chat
		asked.add(i, chat.ID, campaignID)
	}
	var rows []struct {
		Item        int
		LastSeq     int64
		RecipientID string
	}
	// The empty text keeps the planner from the index by campaign.
	err = asked.run(s.writes.WithContext(ctx), &rows, `
		SELECT item, (SELECT max(seq) FROM messages WHERE chat_id = chat) AS last_seq,
			(SELECT id FROM campaign_recipients WHERE chat_id = chat AND campaign_id || '' = campaign LIMIT 1) AS recipient_id
		FROM batch`)
	for _, row := range rows {
		destinations[row.Item].LastSeq, destinations[row.Item].RecipientID = row.LastSeq, row.RecipientID
	}
	return destinations, classify(err)
}

// ContactByPhone returns a contact, or a zero one if nobody has the phone.
func (s *Store) ContactByPhone(ctx context.Context, phone string) (contact Contact, err error) {
	err = s.reads.WithContext(ctx).Limit(1).Find(&contact, "id = (SELECT contact_id FROM contact_aliases WHERE alias = ?)", phoneAlias(phone)).Error
	return contact, classify(err)
}

// Profiles is [Store.Profile] for many contacts. It leaves out those with neither fields nor tags.
func (s *Store) Profiles(ctx context.Context, contactIDs []string) (map[string]flow.Profile, error) {
	return s.profiles(ctx, "IN ?", contactIDs)
}

// TemplatedSince counts the chats that have been sent a template since a time, or are about to be by a campaign.
func (s *Store) TemplatedSince(ctx context.Context, since time.Time) (chats int, err error) {
	err = s.reads.WithContext(ctx).Raw(`
		SELECT count(*) FROM (
			SELECT chat_id FROM messages WHERE type = 'template' AND created_at > ? AND status <> 'failed'
			UNION SELECT chat_id FROM campaign_recipients WHERE queued_at > ? AND status NOT IN ('failed', 'pending', 'skipped')
		) reached`, since.UTC(), since.UTC()).Scan(&chats).Error
	return chats, classify(err)
}
