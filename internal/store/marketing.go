package store

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
)

// A marketing choice is kept under each name that the customer had when making it. The latest stands.

// MarketingStopped reports whether a customer has asked for no marketing messages.
func (s *Store) MarketingStopped(ctx context.Context, who Sender) (bool, error) {
	choice, err := choiceOf(s.reads.WithContext(ctx), who.aliases())
	return choice.Stopped, classify(err)
}

// ChooseMarketing records a choice, unless a later one is known. source says where it came from.
func (s *Store) ChooseMarketing(ctx context.Context, who Sender, stopped bool, source string, at time.Time) error {
	return classify(chooseMarketing(s.writes.WithContext(ctx), who, stopped, source, at))
}

// chooseMarketing records a choice under the sender's names, and under the others that their contact now has.
func chooseMarketing(db *gorm.DB, who Sender, stopped bool, source string, at time.Time) error {
	var others []string
	if err := db.Raw(`SELECT alias FROM contact_aliases WHERE retired_at IS NULL AND contact_id IN (
		SELECT contact_id FROM contact_aliases WHERE alias IN ?)`, who.aliases()).Scan(&others).Error; err != nil {
		return err
	}
	return chooseFor(db, append(others, who.aliases()...), stopped, source, at)
}

func chooseFor(db *gorm.DB, aliases []string, stopped bool, source string, at time.Time) error {
	rows := newBatch("name text", "hash text", "choice boolean", "origin text", "made_at timestamptz")
	for _, alias := range slices.Compact(slices.Sorted(slices.Values(aliases))) {
		rows.add(alias, hashOf(alias), stopped, source, at)
	}
	if err := rows.run(db, nil, `
		INSERT INTO marketing_choices (alias_hash, stopped, source, chosen_at) SELECT hash, choice, origin, made_at FROM batch WHERE true
		ON CONFLICT (alias_hash) DO UPDATE SET stopped = excluded.stopped, source = excluded.source, chosen_at = excluded.chosen_at
		WHERE excluded.chosen_at >= marketing_choices.chosen_at`); err != nil {
		return err
	}
	return rows.run(db, nil, "UPDATE contact_aliases SET stopped = (SELECT stopped FROM marketing_choices WHERE alias_hash = hash) FROM batch WHERE alias = name")
}

// MarketingChoice is a customer's word on marketing. The zero value is none.
type MarketingChoice struct {
	Stopped bool
	// Source is one of the constants below.
	Source   string
	ChosenAt time.Time
}

// Where a choice came from. It outlasts an erasure, so it is never free text.
const (
	ChosenAtMeta    = "whatsapp"
	ChosenByKeyword = "keyword"
	ChosenByButton  = "button"
	ChosenByHand    = "manual"
)

func choiceOf(db *gorm.DB, aliases []string) (choice MarketingChoice, err error) {
	err = db.Raw("SELECT stopped, source, chosen_at FROM marketing_choices WHERE alias_hash IN ? ORDER BY chosen_at DESC, stopped DESC LIMIT 1",
		hashesOf(aliases)).Scan(&choice).Error
	return choice, err
}

// MarketingStanding is whether a phone may be sent marketing.
type MarketingStanding struct{ OptedOut, Consented bool }

// MarketingStandings answers for each of some thousands of phones, in their order. They need not be contacts', and may be in any form.
func (s *Store) MarketingStandings(ctx context.Context, phones []string) ([]MarketingStanding, error) {
	asked := newBatch("place integer", "asked text", "hash text")
	for i, phone := range phones {
		asked.add(i, phoneAlias(phone), hashOf(phoneAlias(phone)))
	}
	var rows []struct {
		Place               int
		OptedOut, Consented bool
	}
	err := asked.run(s.reads.WithContext(ctx), &rows, `
		SELECT place, COALESCE((SELECT stopped FROM marketing_choices WHERE alias_hash = hash), FALSE)
			OR EXISTS (SELECT 1 FROM contact_aliases WHERE `+stoppedAlias+` AND contact_id = (
				SELECT own.contact_id FROM contact_aliases own WHERE own.alias = asked AND own.retired_at IS NULL)) AS opted_out,
			COALESCE((SELECT consent_at IS NOT NULL FROM contact_aliases JOIN contacts ON id = contact_id WHERE alias = asked AND retired_at IS NULL), FALSE) AS consented
		FROM batch`)
	standings := make([]MarketingStanding, len(phones))
	for _, row := range rows {
		standings[row.Place] = MarketingStanding{row.OptedOut, row.Consented}
	}
	return standings, classify(err)
}

func hashesOf(aliases []string) (hashes []string) {
	for _, alias := range aliases {
		hashes = append(hashes, hashOf(alias))
	}
	return hashes
}

// heed records what a notice says of marketing, and lets a stop follow a customer who moves.
func (s *Store) heed(ctx context.Context, a Arrival) error {
	db, notice := s.writes.WithContext(ctx), a.Message.Notice
	if notice.Marketing != "" {
		return chooseMarketing(db, a.From, notice.Marketing == "stop", ChosenAtMeta, a.Message.SentAt)
	}
	stopped, err := s.MarketingStopped(ctx, a.From)
	if err != nil || !stopped {
		return err
	}
	return chooseMarketing(db, a.movedTo(), true, ChosenAtMeta, a.Message.SentAt)
}

// grant records a wish that was typed or tapped. Asking for marketing is also consent to it.
func (s *Store) grant(ctx context.Context, a Arrival, contactID string) error {
	db, source := s.writes.WithContext(ctx), ChosenByKeyword
	if a.Message.Type == "button" {
		source = ChosenByButton
	}
	if err := chooseMarketing(db, a.From, a.Wish.Stop, source, a.Message.SentAt); err != nil || a.Wish.Stop {
		return err
	}
	return db.Exec("UPDATE contacts SET consent_source = ?, consent_at = ? WHERE id = ? AND consent_at IS NULL", source, a.Message.SentAt.UTC(), contactID).Error
}

// codeMarketingStopped is how WhatsApp fails a message to somebody who has stopped marketing.
const codeMarketingStopped = 131050

func stopMarketingAfter(db *gorm.DB, messageID string, at time.Time) error {
	var chat Chat
	if err := db.Take(&chat, "id = (SELECT chat_id FROM messages WHERE id = ?)", messageID).Error; err != nil {
		return err
	}
	return chooseMarketing(db, Sender{ChannelType: chat.ChannelType, Address: chat.Known().Address}, true, ChosenAtMeta, at)
}
