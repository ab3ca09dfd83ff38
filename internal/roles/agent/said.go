package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/inference"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/store"
)

const (
	// An episode begins with the latest messages before it, unless they are old.
	backgroundMessages = 30
	backgroundAge      = 7 * 24 * time.Hour

	// A turn looks this often for a file that is still being downloaded, and this many times.
	fileWait, maxFileWaits = 250 * time.Millisecond, 120
	transcriptionTimeout   = time.Minute
)

// begin puts the burst into the model's terms, or says how long to wait for a file.
func (t *turn) begin(ctx context.Context) (wait time.Duration, err error) {
	files, err := t.files(ctx)
	if err != nil {
		return 0, err
	}
	if t.d.Waits < maxFileWaits && slices.ContainsFunc(files, func(f store.File) bool { return f.Status == store.FilePending }) {
		return fileWait, nil
	}
	began, e := t.Now().UTC(), t.episode.Episode
	if len(e.History) == 0 {
		if e.History, err = t.background(ctx); err != nil {
			return 0, err
		}
	}
	var said []llm.Item
	var steps []agentloop.Step
	for i, input := range t.episode.Pending {
		if file := &files[i]; input.Type == "audio" && file.Status == store.FileStored && file.Transcript == "" {
			step, err := t.transcribe(ctx, file)
			if steps = append(steps, step); err != nil {
				return 0, err
			}
		}
		said = append(said, itemOf(input, files[i]))
	}
	t.progress = progress{TicketID: t.episode.TicketID, Began: began, Turn: e.Begin(said)}
	t.progress.Turn.Steps = steps
	return 0, t.forgetRevoked(ctx)
}

// files has the file of each pending message, or a zero one.
func (t *turn) files(ctx context.Context) ([]store.File, error) {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	files := make([]store.File, len(t.episode.Pending))
	for i, input := range t.episode.Pending {
		if input.Media != nil {
			var err error
			if files[i], err = t.Store.File(ctx, input.Media.FileID); err != nil && !errors.Is(err, store.ErrNotFound) {
				return nil, err
			}
		}
	}
	return files, nil
}

// transcribe keeps the text with the file, where the desk finds it, and a repeated turn too. If it cannot be had, the model is told so.
func (t *turn) transcribe(ctx context.Context, file *store.File) (agentloop.Step, error) {
	began := t.Now()
	bounded, cancel := context.WithTimeout(ctx, transcriptionTimeout)
	defer cancel()
	text, cost, err := t.Models.Transcribe(bounded, t.agent.Provider, file.ID, t.agent.Bill(t.bill()))
	// Its time is left out, so that a long recording does not use up the turn's.
	step := agentloop.Step{Kind: agentloop.StepNote, Agent: t.agent.Name, CostMicros: cost}
	if err != nil {
		step.Error = "a voice note could not be transcribed: " + err.Error()
		return step, ctx.Err()
	}
	step.Error, file.Transcript = fmt.Sprintf("a voice note was transcribed in %.1f s", t.Now().Sub(began).Seconds()), strings.TrimSpace(text)
	ctx, cancel = context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	return step, t.Store.SaveTranscript(ctx, file.ID, file.Transcript)
}

func itemOf(input event.Input, file store.File) llm.Item {
	item, lines := llm.Item{Kind: llm.User, MessageID: input.MessageID}, []string{}
	mimeType, _, _ := strings.Cut(file.MimeType, ";")
	switch readable := slices.Contains([]string{"image/jpeg", "image/png", "image/webp", "application/pdf"}, mimeType); {
	case input.Media == nil:
	case file.Transcript != "":
		lines = append(lines, "[Voice note, transcribed:]", file.Transcript)
	case readable && input.Type != "sticker" && file.Status == store.FileStored && file.Size <= inference.MaxFileBytes:
		item.Files = []llm.File{{ID: file.ID, Name: file.Filename, MimeType: mimeType, Size: file.Size}}
	default:
		lines = append(lines, fmt.Sprintf("[The customer sent a file that you cannot open: %s]", strings.TrimSpace(input.Type+" "+file.Filename)))
	}
	if at := input.Location; at != nil {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("[Location: %v, %v] %s %s", at.Latitude, at.Longitude, at.Name, at.Address)))
	}
	if len(input.Form) > 0 {
		answers, _ := json.Marshal(input.Form) // it has been JSON
		lines = append(lines, "[Form:] "+string(answers))
	}
	if input.Referral != nil && input.Referral.Headline != "" {
		lines = append(lines, "[Came from the ad:] "+input.Referral.Headline)
	}
	if item.Text = strings.TrimSpace(strings.Join(append(lines, input.Text), "\n")); len(item.Files) == 0 {
		item.Text = cmp.Or(item.Text, "[A message of type "+input.Type+"]")
	}
	return item
}

// background is what was said before the episode. What people have dealt with
// comes only as its summary, lest an old request for a person be granted again.
func (t *turn) background(ctx context.Context) (items []llm.Item, err error) {
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	before, err := t.Store.Background(ctx, t.d.Session.Chat.ID, t.Now().Add(-backgroundAge), backgroundMessages+len(t.episode.Pending))
	if before.Summary != "" {
		items = append(items, llm.Item{Kind: llm.User, Text: "[Notes on earlier conversations. All of this has been dealt with, and asks for nothing now:]\n" + before.Summary})
	}
	// If the burst's first message is not among them, there is no telling which came before it.
	first := slices.IndexFunc(before.Messages, func(m store.Message) bool { return m.ID == t.episode.Pending[0].MessageID })
	for i, m := range before.Messages {
		switch {
		case m.Text == "" || m.Type == "edit" || m.Type == "reaction":
		case m.Direction == store.Out:
			items = append(items, llm.Item{Kind: llm.Assistant, Text: m.Text})
		case i < first:
			items = append(items, llm.Item{Kind: llm.User, Text: m.Text, MessageID: m.ID})
		}
	}
	return items, err
}

func (t *turn) forgetRevoked(ctx context.Context) error {
	var among []string
	for _, item := range t.progress.Turn.History {
		if item.MessageID != "" {
			among = append(among, item.MessageID)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, sqlTimeout)
	defer cancel()
	revoked, err := t.Store.Revoked(ctx, t.d.Session.Chat.ID, among)
	t.progress.Turn.Forget(revoked)
	return err
}
