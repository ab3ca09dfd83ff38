// Package instagram simulates Instagram's messaging API, with both login flavours.
//
// A gateway reaches it by URL, as it would Meta. The other side, the customers,
// is driven through Chat. It shares no code with the gateway, whose mistakes it
// is there to catch.
package instagram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/flowai/flowai/internal/sandbox/standin"
)

// Prefix is the path under which the sandbox's listener is graph.instagram.com.
const Prefix = "/instagram"

const defaultKeep = 50_000

// Account is a business's professional account.
type Account struct {
	Channel, ID, Username string
	// PageID is set for Facebook Login, and empty for Instagram Login.
	PageID                 string
	AccessToken, AppSecret string
	// TokenIssued is when Instagram Login gave AccessToken. Default: when the sandbox started.
	TokenIssued time.Time
}

// Options configures a Sandbox. Its functions are called concurrently and for
// every request, so that their answers may change while the sandbox runs.
type Options struct {
	Accounts func() []Account
	// Webhooks returns full URLs, which are used in turn.
	Webhooks func() []string
	// URL is that of the listener, without Prefix. Links to the customers' files start with it.
	URL string
	// Now stamps messages, closes the window and ages tokens. Default: time.Now.
	Now func() time.Time
	// Keep bounds, each, the customers remembered and the echoes that wait for a webhook. Default: 50,000.
	Keep int
}

// Sandbox is the simulation. Serve it with Wrap.
type Sandbox struct {
	commentState

	options  Options
	routes   *http.ServeMux
	history  *history
	tokens   tokenLedger
	rates    rateLedger
	files    fileShelf
	webhooks *standin.Courier
	hook     atomic.Pointer[func(Message) Fault]
	calls    atomic.Int64
	profiles profileDesk
	echoes   chan struct{} // a place for each that is under way

	life *standin.Life
}

// New returns a running sandbox.
func New(options Options) *Sandbox {
	if options.Now == nil {
		options.Now = time.Now
	}
	options.Keep = cmp.Or(options.Keep, defaultKeep)
	life := standin.NewLife()
	s := &Sandbox{
		life:    life,
		options: options, routes: http.NewServeMux(), history: newHistory(options.Keep),
		tokens: tokenLedger{started: options.Now()}, webhooks: standin.NewCourier(life, options.Webhooks, webhookTimeout), echoes: make(chan struct{}, options.Keep),
	}

	s.handle("POST /{version}/{id}/messages", s.serveSend)
	s.handle("GET /{version}/{id}", s.serveNode)
	s.handle("GET /{version}/debug_token", serveDebugToken)
	s.commentRoutes()
	s.routes.HandleFunc("GET /refresh_access_token", s.serveRefresh)
	s.routes.HandleFunc("GET "+filesPath+"{id}", s.serveFile)
	s.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		refuse(codeInvalidParameter, 0, "the sandbox does not simulate %s %s", r.Method, r.URL.Path).write(w)
	})
	return s
}

// Wrap serves both flavours beside WhatsApp's sandbox. Under Prefix it is
// graph.instagram.com. Elsewhere it is graph.facebook.com, of which it takes
// the calls that name an Instagram account or bear a Page's token.
func (s *Sandbox) Wrap(whatsApp http.Handler) http.Handler {
	instagramHost := http.StripPrefix(Prefix, s.routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, Prefix+"/"):
			instagramHost.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), onInstagramHost{}, true)))
		case s.concerns(r):
			s.routes.ServeHTTP(w, r)
		default:
			whatsApp.ServeHTTP(w, r)
		}
	})
}

func (s *Sandbox) concerns(r *http.Request) bool {
	segments := strings.Split(r.URL.Path, "/")
	return len(segments) > 2 && slices.ContainsFunc(s.options.Accounts(), func(a Account) bool {
		return segments[2] == a.ID || a.PageID != "" && (segments[2] == a.PageID || tokenOf(r) == a.AccessToken)
	})
}

// Calls returns how many calls to send a message have been authorised, refused and blocked ones included.
func (s *Sandbox) Calls() int { return int(s.calls.Load()) }

// Close abandons undelivered webhooks and ends every request that is waiting,
// so call it before shutting down the HTTP server. It is harmless twice.
func (s *Sandbox) Close() {
	s.life.End()
	s.webhooks.Close()
}

// accountOf takes an empty channel for the first one.
func (s *Sandbox) accountOf(channel string) (Account, error) {
	var names []string
	for _, account := range s.options.Accounts() {
		if channel == "" || account.Channel == channel {
			return account, nil
		}
		names = append(names, account.Channel)
	}
	if len(names) == 0 {
		return Account{}, errors.New("there is no Instagram channel; apply a Channel of type instagram")
	}
	return Account{}, fmt.Errorf("there is no Instagram channel %q; choose one of %q", channel, names)
}
