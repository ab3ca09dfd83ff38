package ai

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/inference"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/markdown"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const suggestionInstructions = `Suggest a reply: write the attendant's next message in this conversation with a customer, and nothing else.
Be brief and kind, in the customer's language. State only facts that are in the material; where one is missing, ask or say that you will check.`

// Identified is the path of a route about one thing.
type Identified struct {
	ID string `path:"id"`
}

// Suggestion is a reply for a person to read, change and send.
type Suggestion struct {
	Text string `json:"text"`
}

func (a AI) suggest(ctx context.Context, path *Identified) (Suggestion, error) {
	const recentMessages, recentQuestions = 30, 2
	sight := rest.CallerOf(ctx).Sight
	t, err := a.Store.VisibleTicket(ctx, sight, path.ID)
	if err != nil {
		return Suggestion{}, err
	}
	targets := a.anyModel(ctx)
	if len(targets) == 0 {
		return Suggestion{}, rest.Refuse(http.StatusConflict, "no-model", "there is no model to ask: set FLOWAI_LLM_API_KEY and FLOWAI_LLM_MODEL")
	}
	messages, err := a.Store.Spell(ctx, sight, t.Ticket, recentMessages)
	if err != nil {
		return Suggestion{}, err
	}
	material := transcript(messages)
	if knowledge := a.Catalog.Names(resource.KindKnowledge); len(knowledge) > 0 {
		var query string
		asked := slices.DeleteFunc(messages, func(m store.MessageView) bool { return m.Direction != store.In })
		for _, m := range asked[max(len(asked)-recentQuestions, 0):] {
			query += " " + m.Text + " " + m.FileTranscript
		}
		passages, err := a.Toolbox.Search(ctx, knowledge, clip(query, maxLineLength))
		if err != nil {
			return Suggestion{}, err
		}
		for _, p := range passages {
			material += fmt.Sprintf("\nFrom the business's document %q: %q", p.Document, p.Text)
		}
	}
	text, err := a.write(ctx, targets, llm.Bill{Purpose: llm.ForSuggestion, ChatID: t.ChatID, TicketID: t.ID}, suggestionInstructions, material)
	switch {
	case errors.Is(err, inference.ErrOverBudget):
		return Suggestion{}, rest.Refuse(http.StatusConflict, "over-budget", err.Error())
	case err != nil:
		return Suggestion{}, rest.Refuse(http.StatusBadGateway, "model-failed", err.Error())
	}
	return Suggestion{markdown.For(t.ChannelType, text)}, nil
}
