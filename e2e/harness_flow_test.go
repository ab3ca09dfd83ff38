//go:build unix

package e2e

import (
	"context"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/sandbox"
)

// runFlow makes the flow "bot", which must be among the documents, the shop's.
func (w *world) runFlow(documents ...string) {
	w.t.Helper()
	w.apply(append(documents, channel(w.shopNumber(), "bot"))...)
}

// hears says a text, and waits for these replies, which must be the next that the customer gets.
func (c customer) hears(text string, replies ...string) {
	c.w.t.Helper()
	before := c.texts()
	c.say(text)
	c.expect(append(before, replies...)...)
}

func (c customer) texts() (texts []string) {
	for _, message := range c.Received() {
		texts = append(texts, message.Text)
	}
	return texts
}

// tap presses the button, or picks the row, with that title.
func (c customer) tap(message sandbox.Message, title string) {
	c.w.t.Helper()
	i := slices.Index(titles(message), title)
	if i < 0 {
		c.w.t.Fatalf("%q is not among %q", title, titles(message))
	}
	ctx, cancel := context.WithTimeout(c.w.t.Context(), patience)
	defer cancel()
	_, err := c.Tap(ctx, message, message.Buttons[i])
	c.w.must(err)
}

func titles(message sandbox.Message) (titles []string) {
	for _, button := range message.Buttons {
		titles = append(titles, button.Title)
	}
	return titles
}

type apiSession struct {
	Mode, Flow, Block, Waiting, Error string
	Version                           int
	Variables                         map[string]any
	FrozenByError                     bool
}

// session settles, and reads the customer's session through the API.
func (c customer) session() apiSession {
	c.w.t.Helper()
	c.w.settle()
	return decode[apiSession](c.w, c.w.api(http.MethodGet, "/sessions/"+c.chat().SessionID))
}

// steer posts to a route of the customer's session, which must accept it.
func (c customer) steer(action, body string) {
	c.w.t.Helper()
	c.w.submit("/sessions/"+c.chat().SessionID+"/"+action, body)
}

func (w *world) submit(path, body string) {
	w.t.Helper()
	if a := w.apiSend(http.MethodPost, path, body); a.status != http.StatusAccepted {
		w.t.Fatalf("POST %s: HTTP %d: %s", path, a.status, a.body)
	}
}
