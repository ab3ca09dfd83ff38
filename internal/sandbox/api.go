package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/flowai/flowai/internal/sandbox/standin"
)

// maxWait bounds how long a request of the customers' API stays open.
const maxWait = 30 * time.Second

// Utterance is the body of POST /chat/messages: a text, or a tap on a button
// of the message ReplyTo, whose type is ReplyToType.
type Utterance struct {
	Name        string  `json:"name,omitempty"`
	Text        string  `json:"text,omitempty"`
	Button      *Button `json:"button,omitempty"`
	ReplyTo     string  `json:"replyTo,omitempty"`
	ReplyToType string  `json:"replyToType,omitempty"`
}

// Page is the answer to GET /chat/messages.
type Page struct {
	Items []Message `json:"items"`
	Next  int       `json:"next"`
}

func (s *Sandbox) serveSay(w http.ResponseWriter, r *http.Request) {
	var utterance Utterance
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&utterance); err != nil {
		http.Error(w, "the body is not valid: "+err.Error(), http.StatusBadRequest)
		return
	}
	number, customer, err := s.parties(r.URL.Query())
	message, contentErr := utterance.inbound()
	if err := cmp.Or(err, contentErr); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	customer.Name = utterance.Name

	ctx, cancel := context.WithTimeout(r.Context(), maxWait)
	defer cancel()
	id, err := s.Chat(number.Channel, customer).Send(ctx, message)
	if err != nil {
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
		return
	}
	writeJSON(w, http.StatusOK, object{"id": id})
}

func (u Utterance) inbound() (Inbound, error) {
	if u.Button != nil {
		return reply(u.ReplyTo, u.ReplyToType, *u.Button), nil
	}
	if problem := checkRequired("text", u.Text, maxText); problem != nil {
		return Inbound{}, errors.New(problem.details)
	}
	return Text(u.Text), nil
}

// serveReceived answers as soon as there is a message past the cursor, or the wait is over.
func (s *Sandbox) serveReceived(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	number, customer, err := s.parties(query)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	cursor, cursorErr := strconv.Atoi(cmp.Or(query.Get("after"), "0"))
	wait, waitErr := time.ParseDuration(cmp.Or(query.Get("wait"), "0"))
	if cursorErr != nil || waitErr != nil {
		http.Error(w, "after must be a number, and wait a duration such as 5s", http.StatusBadRequest)
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), min(wait, maxWait))
	defer cancel()
	for {
		messages, next, more := s.history.after(number, customer, cursor)
		if len(messages) > 0 || ctx.Err() != nil {
			writeJSON(w, http.StatusOK, Page{Items: append([]Message{}, messages...), Next: next})
			return
		}
		select {
		case <-more:
		case <-ctx.Done():
		case <-s.life.Context.Done():
			http.Error(w, "the sandbox has stopped", http.StatusServiceUnavailable)
			return
		}
	}
}

func (s *Sandbox) parties(query url.Values) (Number, Customer, error) {
	customer := Customer{Phone: query.Get("phone")}
	if !phonePattern.MatchString("+" + customer.waID()) {
		return Number{}, Customer{}, fmt.Errorf("%q is not a phone; write its digits with the country code, such as 5511999990000", customer.Phone)
	}
	number, err := s.numberOf(query.Get("channel"))
	return number, customer, err
}

// After returns what the customer has received but for the first cursor
// messages, the next cursor, and a channel that closes when there may be more.
func (c *Chat) After(cursor int) (messages []Message, next int, more <-chan struct{}) {
	number, _ := c.sandbox.numberOf(c.channel) // an unknown number has no history
	return c.sandbox.history.after(number, c.customer, cursor)
}

// LocalOnly guards another API that speaks for customers, as this one is guarded.
func LocalOnly(next http.Handler) http.Handler { return standin.LocalOnly(next.ServeHTTP) }
