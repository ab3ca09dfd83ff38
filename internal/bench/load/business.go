package load

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/sandbox/llm"
)

// A tool and the model take long enough for a fault to strike while they work.
const (
	toolTime  = 50 * time.Millisecond
	modelTime = 50 * time.Millisecond
)

// serveOrder is the business's own system.
func (d *Day) serveOrder(w http.ResponseWriter, r *http.Request) {
	text := r.URL.Query().Get("message")
	c := d.customer(audit.Parse(text).Label().Customer)
	if c == nil {
		http.NotFound(w, r)
		return
	}
	c.log.note(audit.Event{Kind: audit.Called, Text: text, ID: r.Header.Get("Idempotency-Key")})
	sleep(r.Context(), toolTime)
	_, _ = io.WriteString(w, "done") // the caller may have been killed
}

// playModel goes only by the history that it is given. It books what has not
// been booked, and then names every message of the visit that it has not named yet.
func playModel(ctx context.Context, r llm.Request) llm.Reply {
	if sleep(ctx, modelTime); len(r.Tools) == 0 {
		return llm.Reply{Text: "A summary."}
	}
	var open []string
	for _, item := range r.Items {
		switch line := audit.Parse(item.Text); {
		case item.Kind == llm.User && line.Last == audit.Agent:
			open = []string{item.Text}
		case item.Kind == llm.User && len(line.Labels) > 0:
			open = append(open, item.Text)
		case item.Kind == llm.Assistant:
			open = slices.DeleteFunc(open, func(text string) bool { return slices.Contains(line.Labels, audit.Parse(text).Label()) })
		}
	}
	answer, ends := audit.Agent, false
	for _, text := range open {
		line := audit.Parse(text)
		// A call that a newer message got ahead of was not made, and its output says so.
		booked := slices.ContainsFunc(r.Of(llm.Output), func(output llm.Item) bool {
			return strings.Contains(output.Arguments, text) && !strings.HasPrefix(output.Text, "Not done")
		})
		if line.Last == audit.Book && !booked {
			return llm.Calling("order", map[string]any{"message": text})
		}
		answer, ends = answer+" "+line.Label().String(), ends || line.Last == audit.Bye
	}
	if ends {
		return llm.Calling("endAgentSession", map[string]any{"outcome": "done", "message": answer})
	}
	return llm.Reply{Text: answer}
}
