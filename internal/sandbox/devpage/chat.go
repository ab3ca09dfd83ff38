package devpage

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

const (
	customerName = "Cliente"
	maxWait      = 25 * time.Second
	maxBodyBytes = 64 << 10
)

// chat is a customer's side of either sandbox.
type chat interface {
	Say(ctx context.Context, text string) (id string, err error)
	tap(ctx context.Context, on sandbox.Message, button sandbox.Button) (id string, err error)
	after(cursor int) (messages any, next int, more <-chan struct{})
}

type whatsAppChat struct{ *sandbox.Chat }

func (c whatsAppChat) tap(ctx context.Context, on sandbox.Message, button sandbox.Button) (string, error) {
	return c.Tap(ctx, on, button)
}

func (c whatsAppChat) after(cursor int) (any, int, <-chan struct{}) { return c.After(cursor) }

type instagramChat struct{ *instagram.Chat }

func (c instagramChat) tap(ctx context.Context, on sandbox.Message, button sandbox.Button) (string, error) {
	return c.Tap(ctx, instagram.Message{Message: on}, button)
}

func (c instagramChat) after(cursor int) (any, int, <-chan struct{}) { return c.After(cursor) }

// withChat finds the chat that the path names. The customer's digits serve as a phone or as an Instagram id.
func (p Page) withChat(serve func(http.ResponseWriter, *http.Request, chat)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, digits, channels := r.PathValue("channel"), r.PathValue("customer"), p.Channels()
		ctx, cancel := context.WithTimeout(r.Context(), maxWait)
		defer cancel()
		r = r.WithContext(ctx)
		is := func(channelType string) bool {
			return slices.ContainsFunc(channels, func(c Channel) bool { return c.Name == name && c.Type == channelType })
		}
		switch {
		case strings.Trim(digits, "0123456789") != "":
			http.Error(w, "a customer is named by digits", http.StatusBadRequest)
		case is("whatsapp"):
			serve(w, r, whatsAppChat{p.WhatsApp.Chat(name, sandbox.Customer{Phone: digits, Name: customerName})})
		case is("instagram"):
			serve(w, r, instagramChat{p.Instagram.Chat(name, instagram.Customer{ID: digits, Name: customerName, Username: "cliente." + digits})})
		default:
			http.Error(w, fmt.Sprintf("there is no WhatsApp or Instagram channel %q", name), http.StatusNotFound)
		}
	}
}

func say(w http.ResponseWriter, r *http.Request, c chat) {
	var said sandbox.Utterance
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes)).Decode(&said)
	if err != nil || said.Button == nil && said.Text == "" {
		http.Error(w, "the body must be JSON of at most 64 KB, with a text or a button", http.StatusBadRequest)
		return
	}
	var id string
	if said.Button != nil {
		id, err = c.tap(r.Context(), sandbox.Message{ID: said.ReplyTo, Type: said.ReplyToType}, *said.Button)
	} else {
		id, err = c.Say(r.Context(), said.Text)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
		return
	}
	writeJSON(w, map[string]string{"id": id})
}

// listen answers as soon as there is a message past the cursor, or the wait is over.
func (p Page) listen(w http.ResponseWriter, r *http.Request, c chat) {
	cursor, err := strconv.Atoi(r.URL.Query().Get("after"))
	if err != nil {
		http.Error(w, "after must be a number", http.StatusBadRequest)
		return
	}
	for {
		messages, next, more := c.after(cursor)
		if next != cursor || r.Context().Err() != nil {
			writeJSON(w, map[string]any{"items": messages, "next": next})
			return
		}
		select {
		case <-more:
		case <-r.Context().Done():
		case <-p.Stopping:
			http.Error(w, "flowai is stopping", http.StatusServiceUnavailable)
			return
		}
	}
}
