package auth

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/realtime"
	"github.com/flowai/flowai/internal/roles/core/helpdesk"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

const (
	// socketScope is what a key needs to listen: the events are about tickets.
	socketScope = "tickets:read"
	// watchInterval is how long a socket can outlast a credential of whose end nobody told it.
	watchInterval = 2 * time.Second
	// handshakeGrace is how long a socket may take from being authorized to being in its rooms.
	handshakeGrace = time.Minute
	endedReason    = "its session or key has ended"
)

func roomOfCredential(id string) string { return "credential:" + id }

// Authorize checks a Socket.IO handshake as the API checks a request, and names the rooms that the caller may be in.
func (a *Auth) Authorize(r *http.Request) ([]string, error) {
	caller, err := a.listener(r)
	if problem, refused := errors.AsType[huma.StatusError](err); refused {
		return nil, &realtime.Refusal{Status: problem.GetStatus(), Reason: problem.Error()}
	} else if err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.connected[caller.Credential] = a.Now()
	return append(helpdesk.RoomsOf(caller), roomOfCredential(caller.Credential)), nil
}

func (a *Auth) listener(r *http.Request) (rest.Caller, error) {
	ctx, cancel := context.WithTimeout(r.Context(), sideTimeout)
	defer cancel()
	// A handshake is a GET, which would pass as safe; but any site can read a websocket that it opens.
	asChange := r.Clone(ctx)
	asChange.Method = http.MethodPost
	if err := a.CheckOrigin(asChange); err != nil {
		return rest.Caller{}, err
	}
	caller, err := a.Identify(ctx, r)
	if err == nil && !caller.HasScope(socketScope) {
		err = rest.Forbid("this needs a key with the scope " + socketScope)
	}
	return caller, err
}

// DisconnectUser closes the sockets of a user whose sessions have ended.
func (a *Auth) DisconnectUser(ctx context.Context, id string) {
	a.disconnect(ctx, helpdesk.RoomOfUser(id))
}

// DisconnectCredential closes the sockets of a session or key that has ended.
func (a *Auth) DisconnectCredential(ctx context.Context, id string) {
	a.disconnect(ctx, roomOfCredential(id))
}

// disconnect may fail harmlessly: Watch follows it.
func (a *Auth) disconnect(ctx context.Context, room string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sideTimeout)
	defer cancel()
	if err := a.Sockets.Disconnect(ctx, []string{room}, endedReason); err != nil {
		a.Log.Info("sockets were not told to close", zap.Error(err))
	}
}

// Watch closes the sockets whose session or key has ended unannounced, until ctx ends:
// by expiry, from the command line, during a handshake, or while Redis was away.
func (a *Auth) Watch(ctx context.Context) {
	every(ctx, watchInterval, func() {
		inUse := a.credentialsInUse()
		if len(inUse) == 0 {
			return
		}
		bounded, cancel := context.WithTimeout(ctx, sideTimeout)
		defer cancel()
		live, err := a.Store.LiveCredentials(bounded, inUse)
		if err != nil {
			return // without the database, the desk has nothing to tell
		}
		for _, id := range inUse {
			if !slices.Contains(live, id) && bounded.Err() == nil {
				a.DisconnectCredential(ctx, id)
			}
		}
	})
}

func (a *Auth) credentialsInUse() (ids []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for id, at := range a.connected {
		if a.Sockets.Connections(roomOfCredential(id)) > 0 {
			ids = append(ids, id)
		} else if a.Now().Sub(at) > handshakeGrace {
			delete(a.connected, id)
		}
	}
	return ids
}
