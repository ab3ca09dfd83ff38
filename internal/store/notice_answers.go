package store

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/message"
)

// answerNotice finds the notice that a message answers, if any, and records that. It may be repeated.
func (s *Store) answerNotice(ctx context.Context, chatID string, a Arrival) (*Notice, error) {
	db, m := s.writes.WithContext(ctx), a.Message
	var open []Notice
	err := db.Where("chat_id = ? AND asks AND (expires_at > ? OR answer_id = ?)", chatID, m.SentAt.UTC(), a.ID).Find(&open).Error
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(open, func(n Notice) bool { return n.AnswerID == a.ID }); i >= 0 {
		return &open[i], nil
	}
	n, err := answered(db, open, m)
	if n == nil || err != nil {
		return nil, err
	}
	n.Choice = n.choiceIn(m)
	return n, db.Exec("UPDATE notices SET status = ?, answer_id = ?, choice = ?, answered_at = ? WHERE id = ?",
		NoticeAnswered, a.ID, orNull(message.Clean(n.Choice)), s.now(), n.ID).Error
}

// answered goes by the button that was tapped, else by the message that was quoted, else by the words.
func answered(db *gorm.DB, open []Notice, m message.Inbound) (*Notice, error) {
	mark := m.Choice
	if mark == "" && m.RefersTo != "" && len(open) > 0 {
		if err := db.Raw("SELECT id FROM messages WHERE provider_id = ? AND direction = 'out'", message.Clean(m.RefersTo)).Scan(&mark).Error; err != nil {
			return nil, err
		}
	}
	if mark != "" {
		id, _, _ := ParseNoticeMark(mark)
		if i := slices.IndexFunc(open, func(n Notice) bool { return n.ID == id }); i >= 0 {
			return &open[i], nil
		}
		return nil, nil
	}
	open = slices.DeleteFunc(open, func(n Notice) bool {
		return slices.Contains([]string{NoticeAnswered, NoticeUnanswered, string(message.Failed)}, n.Status)
	})
	if len(open) != 1 || open[0].choiceIn(m) == "" {
		return nil, nil
	}
	// A "sim" is for the latest question, if anybody has put one since.
	var last struct{ ID, Type, Text string }
	err := db.Raw("SELECT id, type, text FROM messages WHERE chat_id = ? AND direction = 'out' AND status <> 'failed' AND created_at >= ? ORDER BY seq DESC LIMIT 1",
		open[0].ChatID, open[0].SentAt.UTC()).Scan(&last).Error
	if _, _, isNotice := ParseNoticeMark(last.ID); err != nil || !isNotice && (last.Type == "interactive" || strings.Contains(last.Text, "?")) {
		return nil, err
	}
	return &open[0], nil
}

// choiceIn is the payload of the button that a message taps or names, or else yes or no if it says so.
func (n Notice) choiceIn(m message.Inbound) string {
	if _, i, tapped := ParseNoticeMark(m.Choice); tapped && i < len(n.Buttons) {
		return n.Buttons[i].Payload
	}
	said := answer.Fold(m.Text)
	for _, button := range n.Buttons {
		if button.Payload != "" && answer.Fold(button.Title) == said {
			return button.Payload
		}
	}
	switch said {
	case "sim", "si", "yes":
		return "yes"
	case "nao", "no":
		return "no"
	}
	return ""
}
