// Package auth knows who is calling: it logs users in and out, checks cookies
// and keys for the API and for Socket.IO alike, and keeps the audit log.
package auth

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/password"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/helpdesk"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	pruneInterval  = time.Hour
	auditRetention = 400 * 24 * time.Hour
	// sideTimeout bounds what follows a change, and must not undo its success.
	sideTimeout = 5 * time.Second
)

// Catalog lists the queues, which decide what a caller sees.
type Catalog interface {
	Queues() []*resource.Queue
}

// Desk keeps users' presence.
type Desk interface {
	SetPresence(ctx context.Context, userID string, p helpdesk.Presence) error
}

// Sockets are the Socket.IO connections.
type Sockets interface {
	Disconnect(ctx context.Context, rooms []string, reason string) error
	Connections(room string) int
}

// Options are all required, but for PublicURL and DevToken.
type Options struct {
	Store     *store.Store
	Catalog   Catalog
	Desk      Desk
	Sockets   Sockets
	Passwords *password.Hasher
	PublicURL string
	// DevToken logs in as the dev admin. Only `flowai dev` has one.
	DevToken string
	Log      *zap.Logger
	Now      func() time.Time
}

// Auth is the feature. Any number of processes may run it.
type Auth struct {
	Options
	origins *http.CrossOriginProtection

	mu sync.Mutex
	// watched has the rooms that Watch may have to close, and when a socket here was last let into each.
	watched map[string]time.Time
}

// New returns the feature, which needs Watch and Prune to be running.
func New(opts Options) *Auth {
	a := &Auth{Options: opts, origins: http.NewCrossOriginProtection(), watched: map[string]time.Time{}}
	if public, err := url.Parse(opts.PublicURL); err == nil && public.Host != "" {
		// A browser writes an origin in lower case, and without its scheme's own port.
		host := strings.TrimSuffix(strings.ToLower(public.Host), map[string]string{"http": ":80", "https": ":443"}[public.Scheme])
		_ = a.origins.AddTrustedOrigin(public.Scheme + "://" + host) // it has a scheme, a host and nothing else
	}
	return a
}

// Register adds the routes.
func (a *Auth) Register(api rest.API) {
	const maxBody = 8 << 10
	open := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: path, Summary: summary, Role: rest.Anybody, MaxBody: maxBody}
	}
	own := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: path, Summary: summary, Role: store.RoleAttendant, Personal: true, MaxBody: maxBody}
	}
	rest.Handle(api, open("getAuthStatus", http.MethodGet, "/auth/status", "Ask whether the first admin has still to be made"), a.status)
	rest.Handle(api, open(actionLogIn, http.MethodPost, "/auth/login", "Log in with a password"), a.logIn)
	rest.Handle(api, open(actionSetUp, http.MethodPost, "/auth/setup", "Make the first admin with the set-up link's token, and log in"), a.setUp)
	rest.Handle(api, open(actionLink, http.MethodPost, "/auth/link", "Log in with the token of the link that `flowai dev` prints"), a.link)
	rest.Do(api, own("logOut", http.MethodPost, "/auth/logout", "End this session, and go offline"), a.logOut)
	rest.Handle(api, own("getMe", http.MethodGet, "/me", "Read who is logged in"), a.me)
	rest.Do(api, own("changePassword", http.MethodPut, "/me/password", "Change the caller's password, which ends all their sessions and starts a new one"), a.changePassword)
	rest.Handle(api, own("listMySessions", http.MethodGet, "/me/sessions", "List where the caller is logged in, newest first"), a.sessions)
	rest.Do(api, own("endMySession", http.MethodDelete, "/me/sessions/{id}", "End one of the caller's sessions"), a.endSession)
}

// Audit adds to the audit log. What it tells of has happened, so a failure is only logged, with the entry.
func (a *Auth) Audit(ctx context.Context, e store.AuditEntry) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sideTimeout)
	defer cancel()
	if err := a.Store.Audit(ctx, e); err != nil {
		a.Log.Error("the audit log lacks an entry", telemetry.IDs(ctx), zap.String("actor", e.Actor), zap.String("action", e.Action), zap.String("target", e.Target), zap.Error(err))
	}
}

// SetOffline follows a log-out. If it fails, the desk soon does the same for want of a heartbeat.
func (a *Auth) SetOffline(ctx context.Context, userID string) {
	if err := a.Desk.SetPresence(context.WithoutCancel(ctx), userID, helpdesk.Presence{Presence: store.Offline}); err != nil {
		a.Log.Warn("a user who has left is not yet offline", telemetry.IDs(ctx), zap.Error(err))
	}
}

// Prune deletes what has expired, until ctx ends.
func (a *Auth) Prune(ctx context.Context) {
	every(ctx, pruneInterval, func() {
		if err := a.Store.PruneAccess(ctx, a.Now().Add(-auditRetention)); err != nil && ctx.Err() == nil {
			a.Log.Warn("cannot delete expired sessions; will try again", zap.Error(err))
		}
	})
}

func every(ctx context.Context, interval time.Duration, work func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			work()
		}
	}
}
