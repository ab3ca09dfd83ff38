// Package llm speaks to language models over OpenAI's Responses and Chat
// Completions APIs. The caller keeps the history: nothing is stored at the provider.
package llm

import (
	"context"
	"encoding/json"
	"io"
	"strings"
)

// Client is one provider. Each call is one attempt, bounded by its context; a failure is an [*Error].
type Client interface {
	Respond(ctx context.Context, request Request) (Response, error)
	Transcribe(ctx context.Context, audio Audio) (Transcript, error)
}

// The kinds of [Item].
const (
	User      = "user"
	Assistant = "assistant"
	Call      = "call"
	Output    = "output"
	Reasoning = "reasoning"
)

// Item is one step of a conversation, whatever the API. Its JSON form is stored.
type Item struct {
	Kind string `json:"kind" enum:"user,assistant,call,output,reasoning"`
	// Text is a message's, or a call's output.
	Text string `json:"text,omitempty"`
	// Files go with a user's message.
	Files []File `json:"files,omitempty"`
	// Phase is an assistant message's, if the provider gave one: commentary or final_answer.
	Phase string `json:"phase,omitempty"`

	// CallID pairs a call with its output.
	CallID    string `json:"callId,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`

	// Raw is what must be replayed untouched, and only to the Origin that gave it.
	Raw    json.RawMessage `json:"raw,omitempty"`
	Origin string          `json:"origin,omitempty"`

	// MessageID is the stored message that it came from. It is never sent.
	MessageID string `json:"messageId,omitempty"`
}

// File is an image or a PDF.
type File struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	MimeType string `json:"mimeType"`
	Size     int64  `json:"size"`
	// Data is filled for a request. A file without it is only mentioned.
	Data []byte `json:"-"`
}

// Tool is a function that the model may call.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters"`
}

// Request asks for the next items.
type Request struct {
	Model           string
	Instructions    string
	Items           []Item
	Tools           []Tool
	MaxOutputTokens int
	// Effort and Temperature are left to the provider unless set.
	Effort      string
	Temperature *float64
	// CacheKey groups requests that begin alike. User names the customer, and is hashed before it is sent.
	CacheKey, User string
}

// Response is what a model gave.
type Response struct {
	Items []Item
	// Refusal is set if the model declined, and Incomplete says why it was cut off. Neither answer may be used.
	Refusal, Incomplete string
	// Usage is zero if the provider did not say.
	Usage Usage
}

// Text joins what is meant for the customer, which commentary is not.
func (r Response) Text() string {
	var parts []string
	for _, item := range r.Items {
		if text := strings.TrimSpace(item.Text); item.Kind == Assistant && item.Phase != "commentary" && text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n")
}

// Usage counts a call's tokens. Input includes Cached, and Output includes Reasoning.
type Usage struct {
	Input     int `json:"input"`
	Cached    int `json:"cached,omitempty"`
	Output    int `json:"output"`
	Reasoning int `json:"reasoning,omitempty"`
}

// Audio is a recording to be written down.
type Audio struct {
	Model, MimeType string
	// Language is two letters, or empty.
	Language string
	Content  io.Reader
}

// Transcript is what was said.
type Transcript struct {
	Text string
	// A provider bills by one or the other.
	Usage   Usage
	Seconds float64
}
