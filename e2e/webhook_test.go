//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox"
)

const (
	signatureHeader = "X-Hub-Signature-256"
	maxBody         = 4 << 20
)

func TestAWebhookWithoutTheRightSignatureIsRefusedAndLeavesNoTrace(t *testing.T) {
	w := newWorld(t, sqlite)
	p, ana := w.start("all"), w.customer(1)
	body := ana.webhook(sandbox.Text("unsigned"))
	for name, signature := range map[string]string{
		"no signature":     "",
		"an empty digest":  "sha256=",
		"no hex digits":    "sha256=zz",
		"half a digest":    sandbox.Sign(appSecret, body)[:39],
		"another secret":   sandbox.Sign("another", body),
		"an empty secret":  sandbox.Sign("", body),
		"of another body":  sandbox.Sign(appSecret, append(slices.Clone(body), ' ')),
		"the verify token": sandbox.Sign(verifyToken, body),
	} {
		status, err := w.meta.Post(t.Context(), p.url(webhookPath), body, signature)
		w.must(err)
		equal(t, "the status with "+name, status, http.StatusUnauthorized)
	}

	ana.say("signed")
	w.expectNoDeadLetters()
	ana.expectStored("in", "signed: received")
}

func TestABodyOverFourMegabytesIsRefused(t *testing.T) {
	w := newWorld(t, sqlite)
	p, ana := w.start("all"), w.customer(1)
	padded := func(text string, size int) []byte {
		body := ana.webhook(sandbox.Text(text))
		return append(body, bytes.Repeat([]byte{' '}, size-len(body))...)
	}
	tooLarge := padded("too large", maxBody+1)
	signed := signatureHeader + ": " + sandbox.Sign(appSecret, tooLarge)

	// No body follows, so an answer shows that none was read.
	equal(t, "the status of a declared size", p.postRaw(fmt.Sprintf("%s\r\nContent-Length: %d\r\n\r\n", signed, len(tooLarge))),
		http.StatusRequestEntityTooLarge)
	equal(t, "the status of a chunked body", p.postRaw(fmt.Sprintf("%s\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", signed, len(tooLarge), tooLarge)),
		http.StatusRequestEntityTooLarge)

	p.accept(padded("just fits", maxBody))
	w.expectNoDeadLetters()
	ana.expectStored("in", "just fits: received")
}

// postRaw writes the rest of a webhook's request, from its headers on, and returns the status.
func (p *process) postRaw(rest string) int {
	w := p.w
	w.t.Helper()
	conn, err := net.Dial("tcp", p.addr)
	w.must(err)
	defer conn.Close()
	w.must(conn.SetDeadline(time.Now().Add(patience)))
	// The server may answer and stop reading before the end.
	go func() { _, _ = io.WriteString(conn, "POST "+webhookPath+" HTTP/1.1\r\nHost: "+p.addr+"\r\n"+rest) }()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	w.must(err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestASignedBodyThatMakesNoSenseIsAcceptedAndKept(t *testing.T) {
	bodies := []string{
		``, `not JSON`, "\x00\xff\xfe", `null`, `[1, 2]`, `{"object": "page", "entry": []}`,
		`{"object": "whatsapp_business_account"}`, `{"object": "whatsapp_business_account", "entry": 7}`,
		`{"object": "whatsapp_business_account", "entry": [{"changes": [`,
	}
	onBothDatabases(t, func(t *testing.T, db database) {
		w := newWorld(t, db)
		p := w.start("all")
		for _, body := range bodies {
			p.accept([]byte(body))
		}
		for _, letter := range w.deadLetters(len(bodies)) {
			contains(t, "the cause", letter.Cause, "WhatsApp webhook: ")
			equal(t, "the status of a replay", w.replay(letter).status, http.StatusConflict)
		}
		equal(t, "the kept bodies", slices.Sorted(slices.Values(w.query("SELECT payload FROM dead_letters"))), slices.Sorted(slices.Values(bodies)))
		equal(t, "stored messages", w.count("messages"), 0)
	})
}

func (p *process) handshake(mode, token string) answer {
	p.w.t.Helper()
	query := url.Values{"hub.mode": {mode}, "hub.verify_token": {token}, "hub.challenge": {"31415"}}
	return p.request(http.MethodGet, webhookPath+"?"+query.Encode(), nil)
}

func TestTheHandshakeEchoesTheChallengeOnlyForTheVerifyToken(t *testing.T) {
	p := newWorld(t, sqlite).start("meta-api")
	equal(t, "the answer", p.handshake("subscribe", verifyToken).body, "31415")
	for _, wrong := range [][2]string{{"subscribe", "wrong"}, {"subscribe", ""}, {"subscribe", appSecret}, {"unsubscribe", verifyToken}} {
		expectProblem(t, p.handshake(wrong[0], wrong[1]), http.StatusForbidden)
	}
}
