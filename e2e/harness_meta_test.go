//go:build unix

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"

	"github.com/flowai/flowai/internal/sandbox"
)

const (
	shop        = "shop"
	webhookPath = "/webhooks/whatsapp"

	// A world's numbers belong to one app, unless a test says otherwise.
	appSecret   = "app-secret-4d1c"
	verifyToken = "verify-token-77b0"
)

// counterFlow shows in each reply whether a turn was lost, repeated or out of place.
const counterFlow = `
kind: Flow
name: counter
start: answer
variables: {turn: 0}
blocks:
  answer:
    actions:
      - set: {turn: turn + 1}
      - send: "{{ turn }} {{ input.text }}"
    input: {}
    next: answer`

// channel is the resource for a number. Its rate is too high to matter.
func channel(number sandbox.Number, flow string) string { return channelAtRate(number, flow, 1000) }

func channelAtRate(n sandbox.Number, flow string, perSecond int) string {
	return fmt.Sprintf(`{kind: Channel, name: %s, type: whatsapp, flow: %s, phoneNumberId: %q, wabaId: %q,
  accessToken: %s, appSecret: %s, verifyToken: %s, messagesPerSecond: %d}`,
		n.Channel, flow, n.PhoneNumberID, n.WabaID, n.AccessToken, n.AppSecret, verifyToken, perSecond)
}

// addNumber registers a number with Meta. flowai learns of it only when its channel is applied.
func (w *world) addNumber(name string) sandbox.Number { return w.addNumberOf(name, "8001", appSecret) }

// addNumberOf is addNumber for any business account and app.
func (w *world) addNumberOf(name, wabaID, secret string) sandbox.Number {
	w.mu.Lock()
	defer w.mu.Unlock()
	number := sandbox.Number{
		Channel: name, PhoneNumberID: fmt.Sprint(7001 + len(w.numbers)), WabaID: wabaID,
		AccessToken: "access-token-of-" + name, AppSecret: secret,
	}
	w.numbers = append(w.numbers, number)
	return number
}

func (w *world) shopNumber() sandbox.Number { return w.knownNumbers()[0] }

// replaceToken makes Meta refuse a number's token, and returns the number with its new one.
func (w *world) replaceToken(name string) sandbox.Number {
	w.mu.Lock()
	defer w.mu.Unlock()
	number := &w.numbers[slices.IndexFunc(w.numbers, func(n sandbox.Number) bool { return n.Channel == name })]
	number.AccessToken = "new-" + number.AccessToken
	return *number
}

func (w *world) knownNumbers() []sandbox.Number {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.numbers)
}

func (w *world) webhooks() (urls []string) {
	for _, p := range w.serving("meta-api") {
		urls = append(urls, p.url(webhookPath))
	}
	return urls
}

func (w *world) startMeta() {
	w.t.Helper()
	listener, err := net.Listen("tcp", w.metaAddr)
	w.must(err)
	server := &http.Server{Handler: w.meta}
	go func() { _ = server.Serve(listener) }() // ends with Close
	w.stopMeta = func() { _, _ = server.Close(), listener.Close() }
	w.t.Cleanup(w.stopMeta)
}

// post makes one attempt at a signed webhook and returns the HTTP status, or 0
// if there was no answer. Any goroutine may call it.
func (p *process) post(body []byte) int {
	status, _ := p.w.meta.Post(p.w.t.Context(), p.url(webhookPath), body, sandbox.Sign(appSecret, body))
	return status
}

// accept posts a webhook that must get 200 at the first attempt.
func (p *process) accept(body []byte) {
	p.w.t.Helper()
	equal(p.w.t, "the webhook's status", p.post(body), http.StatusOK)
}

// sends counts the calls with one text that Meta was ready to accept.
type sends struct {
	w     *world
	text  string
	mu    sync.Mutex
	count int
}

// failSends gives the first calls that send text these faults, one each. Other
// calls go well. It replaces any earlier arrangement.
func (w *world) failSends(text string, faults ...sandbox.Fault) *sends {
	s := &sends{w: w, text: text}
	w.meta.OnSend(func(m sandbox.Message) (fault sandbox.Fault) {
		if m.Text != text {
			return fault
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.count++; s.count <= len(faults) {
			fault = faults[s.count-1]
		}
		return fault
	})
	return s
}

func (s *sends) made() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.count
}

// await waits for the first of the calls to be under way.
func (s *sends) await() {
	s.w.t.Helper()
	s.w.eventually("a call that sends "+s.text, func() bool { return s.made() > 0 })
}
