package tool

import (
	"net/http"
	"time"
)

// What follows lets a tool that speaks another protocol over HTTP keep the same rules.

// NewTransport returns a transport that reaches only public addresses and those of [Options.Allow].
func NewTransport(allow []string) *http.Transport {
	// There is no Proxy, as the guard would then judge only the proxy's address.
	return &http.Transport{
		DialContext:            guardedDial(allow),
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
		TLSHandshakeTimeout:    MaxTimeout,
		MaxIdleConnsPerHost:    64,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 64 << 10,
	}
}

// Header gives the headers that the definition of a tool without parameters names, with their secrets.
func (t *Tool) Header() (http.Header, error) {
	r, err := t.request(Call{})
	delete(r.header, "Accept") // the protocol has its own
	return r.header, err
}

// Limits gives the time that one attempt may take, and the size of its answer.
func (t *Tool) Limits() (timeout time.Duration, responseBytes int) { return t.timeout, t.responseBytes }

// Excerpt makes a text fit for a [Record], in which the given values must not show.
func Excerpt(text string, hidden []string) string { return masker{}.with(hidden...).excerpt(text) }

// WithoutEchoes masks the secrets that a server has repeated in its answer.
func WithoutEchoes(text string, secrets []string) string {
	return masker{}.with(secrets...).unmistakable().hide(text)
}
