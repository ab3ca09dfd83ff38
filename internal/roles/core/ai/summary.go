package ai

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// A conversation of fewer messages is read faster than its summary.
	leastMessages, mostMessages = 3, 80
	// settleWait lets the last replies reach the database.
	settleWait                      = time.Second
	maxLineLength, maxSummaryLength = 1500, 1500
)

const summaryInstructions = `Write a summary of this conversation between a customer and a business, for an attendant who has not read it.
Say what the customer wants, the facts that matter, what has been done and what is still open.
Use at most four short sentences of plain text, in the customer's language.`

// summarize is a convenience, so a model's failure costs only the summary.
func (a AI) summarize(ctx context.Context, d choreo.Delivery[event.Summary]) (done choreo.Outcome, err error) {
	targets := a.modelsFor(ctx, d.Event.Agent)
	if len(targets) == 0 {
		return done, nil
	}
	if d.Waits == 0 {
		return choreo.Outcome{Wait: settleWait}, nil
	}
	t, err := a.Store.Ticket(ctx, d.Event.TicketID)
	if err != nil {
		return done, err
	}
	var restricted, others []string
	for _, queue := range a.Catalog.Queues() {
		if queue.Restricted {
			if restricted = append(restricted, queue.Name); queue.Name != t.Queue {
				others = append(others, queue.Name)
			}
		}
	}
	messages, err := a.Store.Spell(ctx, store.Sight{Hidden: others}, t, mostMessages)
	if err != nil || len(messages) < leastMessages {
		return done, err
	}
	through := messages[len(messages)-1].Seq
	summary, err := a.Store.SummaryThrough(ctx, t.ChatID, through, t.Queue)
	if err != nil {
		return done, err
	}
	if summary == "" {
		bill := llm.Bill{Purpose: llm.ForSummary, ChatID: t.ChatID, TicketID: t.ID}
		if summary, err = a.write(ctx, targets, bill, summaryInstructions, transcript(messages)); err != nil {
			a.Log.Warn("a ticket goes without its summary", telemetry.IDs(ctx), zap.String("ticket", t.ID), zap.Error(err))
			return done, ctx.Err()
		}
	}
	if err := a.Store.SaveSummary(ctx, t, clip(summary, maxSummaryLength), through, restricted); err != nil {
		return done, err
	}
	a.Desk.Summarized(ctx, &t)
	return done, nil
}

// transcript quotes each message on one line, so that none can pass for another speaker's.
func transcript(messages []store.MessageView) string {
	var lines strings.Builder
	quoted := json.NewEncoder(&lines)
	quoted.SetEscapeHTML(false)
	for _, m := range messages {
		speaker, text := "Bot", strings.TrimSpace(m.Text+" "+m.FileTranscript)
		switch {
		case m.Type == "edit" || m.Type == "revoke" || m.Type == "reaction" || !m.RevokedAt.IsZero() || m.Status == message.Failed:
			continue
		case m.Direction == store.In:
			speaker = "Customer"
		case m.Author == message.AuthorHuman:
			speaker = "Attendant"
		}
		if text == "" {
			text = "[" + m.Type + "]"
		}
		lines.WriteString(speaker + ": ")
		_ = quoted.Encode(clip(text, maxLineLength)) // text, into memory
	}
	return lines.String()
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
