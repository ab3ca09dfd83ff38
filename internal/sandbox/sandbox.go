// Package sandbox simulates Meta's WhatsApp Cloud API, so that a bot can be
// tried and tested without an account.
//
// A gateway reaches it by URL, as it would Meta. The other side, the customers,
// is driven through Chat, or over HTTP by package terminal. It shares no code
// with the gateways, whose mistakes it is there to catch.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowai/flowai/internal/sandbox/standin"
)

const defaultKeep = 50_000

// Number is a business's WhatsApp number.
type Number struct {
	Channel, PhoneNumberID, WabaID, AccessToken, AppSecret string
	// TokenExpires is the Unix time that debug_token reports, or 0 for never. The token works all the same.
	TokenExpires int64
}

// Options configures a Sandbox. Its functions are called concurrently and for
// every request, so that their answers may change while the sandbox runs.
type Options struct {
	Numbers func() []Number
	// Webhooks returns full URLs, which are used in turn.
	Webhooks func() []string
	// Now stamps messages and closes the 24-hour window. Default: time.Now.
	Now func() time.Time
	// Keep bounds, each, the messages and the customers remembered and the
	// messages whose statuses wait for a webhook. Default: 50,000.
	Keep int
}

// Sandbox is an http.Handler that serves the Graph API and the customers' API.
type Sandbox struct {
	options   Options
	routes    *http.ServeMux
	history   *history
	webhooks  *standin.Courier
	hook      atomic.Pointer[func(Message) Fault]
	calls     atomic.Int64
	files     fileShelf
	templates templateShelf
	tier      tier
	// unsubscribed holds the ids of business accounts.
	unsubscribed sync.Map

	statusQueue chan statusJob
	life        *standin.Life
}

// New returns a running sandbox.
func New(options Options) *Sandbox {
	if options.Now == nil {
		options.Now = time.Now
	}
	options.Keep = cmp.Or(options.Keep, defaultKeep)
	life := standin.NewLife()
	s := &Sandbox{
		life:        life,
		options:     options,
		routes:      http.NewServeMux(),
		history:     newHistory(options.Keep),
		webhooks:    standin.NewCourier(life, options.Webhooks, webhookTimeout),
		statusQueue: make(chan statusJob, options.Keep),
	}

	s.routes.HandleFunc("POST /{version}/{phoneNumberID}/messages", s.serveSend)
	s.mediaRoutes()
	s.templateRoutes()
	s.accountRoutes()
	s.routes.Handle("POST /chat/messages", standin.LocalOnly(s.serveSay))
	s.routes.Handle("GET /chat/messages", standin.LocalOnly(s.serveReceived))
	s.routes.HandleFunc("/", serveUnknown)
	for range statusWorkers {
		s.life.Go(s.postQueuedStatuses)
	}
	return s
}

func serveUnknown(w http.ResponseWriter, r *http.Request) {
	refuse(codeInvalidParameter, "the sandbox does not simulate %s %s", r.Method, r.URL.Path).write(w)
}

// ServeHTTP implements http.Handler.
func (s *Sandbox) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Calls returns how many send calls have arrived, refused and blocked ones included.
func (s *Sandbox) Calls() int { return int(s.calls.Load()) }

// Close abandons undelivered webhooks and ends every request that is waiting,
// so call it before shutting down the HTTP server. It is harmless twice.
func (s *Sandbox) Close() {
	s.life.End()
	s.webhooks.Close()
}

// numberOf takes an empty channel for the first one.
func (s *Sandbox) numberOf(channel string) (Number, error) {
	var names []string
	for _, number := range s.options.Numbers() {
		if channel == "" || number.Channel == channel {
			return number, nil
		}
		names = append(names, number.Channel)
	}
	if len(names) == 0 {
		return Number{}, errors.New("there is no WhatsApp channel; apply a Channel of type whatsapp")
	}
	return Number{}, fmt.Errorf("there is no WhatsApp channel %q; choose one of %q", channel, names)
}
