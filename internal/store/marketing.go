package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// A marketing choice is kept under each name that the customer had when making it. The latest stands.

// MarketingStopped reports whether a customer has asked for no marketing messages.
func (s *Store) MarketingStopped(ctx context.Context, who Sender) (bool, error) {
	var stopped []bool
	err := s.reads.WithContext(ctx).Raw("SELECT stopped FROM marketing_choices WHERE alias_hash IN ? ORDER BY chosen_at DESC, stopped DESC LIMIT 1",
		aliasHashes(who)).Scan(&stopped).Error
	return len(stopped) > 0 && stopped[0], classify(err)
}

// ChooseMarketing records a choice, unless a later one is known. source says where it came from.
func (s *Store) ChooseMarketing(ctx context.Context, who Sender, stopped bool, source string, at time.Time) error {
	return classify(chooseMarketing(s.writes.WithContext(ctx), who, stopped, source, at))
}

func chooseMarketing(db *gorm.DB, who Sender, stopped bool, source string, at time.Time) error {
	rows := newBatch("alias_hash text", "stopped boolean", "source text", "chosen_at timestamptz")
	for _, hash := range aliasHashes(who) {
		rows.add(hash, stopped, source, at)
	}
	return rows.run(db, nil, `
		INSERT INTO marketing_choices (alias_hash, stopped, source, chosen_at) SELECT * FROM batch WHERE true
		ON CONFLICT (alias_hash) DO UPDATE SET stopped = excluded.stopped, source = excluded.source, chosen_at = excluded.chosen_at
		WHERE excluded.chosen_at >= marketing_choices.chosen_at`)
}

func aliasHashes(who Sender) (hashes []string) {
	for _, alias := range who.aliases() {
		hashes = append(hashes, hashOf(alias))
	}
	return hashes
}

// heed records what a notice says of marketing, and lets a stop follow a customer who moves.
func (s *Store) heed(ctx context.Context, a Arrival) error {
	db, notice := s.writes.WithContext(ctx), a.Message.Notice
	if notice.Marketing != "" {
		return chooseMarketing(db, a.From, notice.Marketing == "stop", "whatsapp", a.Message.SentAt)
	}
	stopped, err := s.MarketingStopped(ctx, a.From)
	if err != nil || !stopped {
		return err
	}
	return chooseMarketing(db, a.movedTo(), true, "whatsapp", a.Message.SentAt)
}

// codeMarketingStopped is how WhatsApp fails a message to somebody who has stopped marketing.
const codeMarketingStopped = 131050

func stopMarketingAfter(db *gorm.DB, messageID string, at time.Time) error {
	var chat Chat
	if err := db.Take(&chat, "id = (SELECT chat_id FROM messages WHERE id = ?)", messageID).Error; err != nil {
		return err
	}
	return chooseMarketing(db, Sender{ChannelType: chat.ChannelType, Address: chat.Known().Address}, true, "whatsapp", at)
}
