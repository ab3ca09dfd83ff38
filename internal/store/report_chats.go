package store

import (
	"time"

	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/report"
)

// countChats counts conversations and turns, which depend on what came before them in their chat.
func (s *Store) countChats(tx *gorm.DB, tallies report.Tallies, rows []uncounted) error {
	chats, asked, since := map[string]*report.Chat{}, newBatch("asked text"), map[string]int64{}
	for _, row := range rows {
		conversing := row.Kind == In || row.Kind == backlogTicket
		if chats[row.ChatID] == nil && (conversing || row.Kind == backlogTurn) {
			chats[row.ChatID] = &report.Chat{}
			asked.add(row.ChatID)
		}
		if _, noted := since[row.ChatID]; conversing && !noted {
			since[row.ChatID] = row.At
		}
	}
	var stored []struct{ ChatID, State string }
	if err := asked.run(tx, &stored, "SELECT chat_id, state FROM batch CROSS JOIN report_chats WHERE chat_id = asked"); err != nil {
		return err
	}
	for _, row := range stored {
		if err := json.Unmarshal([]byte(row.State), chats[row.ChatID]); err != nil {
			return err
		}
	}

	questions := questions{tx: tx, byVersion: map[versionOfFlow]map[string]blockInput{}}
	for _, row := range rows {
		var trace struct {
			Steps []report.Step `json:"steps"`
		}
		switch {
		case row.Kind == In:
			chats[row.ChatID].Heard(tallies, row.Channel, row.At)
		// A turn that has been erased meanwhile has no trace.
		case row.Kind == backlogTurn && json.Unmarshal([]byte(row.Trace), &trace) == nil:
			chats[row.ChatID].Took(tallies, trace.Steps, row.At, questions.asks)
		}
	}
	if questions.err != nil {
		return questions.err
	}
	if err := s.countHandoffs(tx, tallies, chats, since); err != nil {
		return err
	}

	states := newBatch("chat_id text", "state text")
	for _, id := range sortedKeys(chats) {
		state, _ := json.Marshal(chats[id]) // only text and numbers
		states.add(id, string(state))
	}
	return states.run(tx, nil, "INSERT INTO report_chats (chat_id, state) SELECT * FROM batch WHERE true ON CONFLICT (chat_id) DO UPDATE SET state = excluded.state")
}

// countHandoffs tells chats of the tickets that they have had open since some time.
func (s *Store) countHandoffs(tx *gorm.DB, tallies report.Tallies, chats map[string]*report.Chat, since map[string]int64) error {
	asked := newBatch("asked text", "since timestamptz")
	for _, id := range sortedKeys(since) {
		asked.add(id, time.UnixMilli(since[id]))
	}
	var tickets []struct {
		ChatID, Kind   string
		Opened, Closed int64
	}
	err := asked.run(tx, &tickets, "SELECT chat_id, kind, "+s.millis("opened_at")+" AS opened, "+s.millis("closed_at")+` AS closed
		FROM batch CROSS JOIN tickets WHERE chat_id = asked AND COALESCE(closed_at, since) >= since`)
	for _, t := range tickets {
		by := report.ByPeople
		if t.Kind == TicketAI {
			by = report.ByAgent
		}
		chats[t.ChatID].Handled(tallies, by, t.Opened, t.Closed)
	}
	return err
}

// questions knows the blocks that wait for a customer's message. It keeps its first error.
type questions struct {
	tx        *gorm.DB
	byVersion map[versionOfFlow]map[string]blockInput
	err       error
}

type versionOfFlow struct {
	flow    string
	version int
}

type blockInput struct{ Input json.RawMessage }

func (q *questions) asks(step report.Step) bool {
	key := versionOfFlow{step.Flow, step.Version}
	blocks, known := q.byVersion[key]
	if !known && q.err == nil {
		var specs []string
		var spec struct{ Blocks map[string]blockInput }
		if q.err = q.tx.Raw("SELECT spec FROM flow_versions WHERE name = ? AND version = ?", step.Flow, step.Version).Scan(&specs).Error; len(specs) > 0 {
			q.err = json.Unmarshal([]byte(specs[0]), &spec)
		}
		blocks, q.byVersion[key] = spec.Blocks, spec.Blocks
	}
	return blocks[step.Block].Input != nil
}
