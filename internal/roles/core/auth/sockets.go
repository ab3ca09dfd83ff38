package auth

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/realtime"
	"github.com/flowai/flowai/internal/roles/core/helpdesk"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/telemetry"
)

const (
	// socketScope is what a key needs to listen: the events are about tickets.
	socketScope = "tickets:read"
	endedReason = "its session or key has ended"
)

// Authorize checks a Socket.IO handshake as the API checks a request, and names the rooms that the caller may be in.
func (a *Auth) Authorize(r *http.Request) ([]string, error) {
	// First, so that a change during the handshake leaves the socket in a room that Watch closes.
	ofQueues := roomOfQueues(a.Catalog.Queues())
	caller, err := a.listener(r)
	if problem, refused := errors.AsType[huma.StatusError](err); refused {
		return nil, &realtime.Refusal{Status: problem.GetStatus(), Reason: problem.Error()}
	} else if err != nil {
		return nil, err
	}
	ofCredential := roomOfCredential(caller.Credential)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.watched[ofCredential], a.watched[ofQueues] = a.Now(), a.Now()
	return append(helpdesk.RoomsOf(caller), ofCredential, ofQueues), nil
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
	a.disconnect(ctx, helpdesk.RoomOfUser(id), endedReason)
}

// DisconnectCredential closes the sockets of a session or key that has ended.
func (a *Auth) DisconnectCredential(ctx context.Context, id string) {
	a.disconnect(ctx, roomOfCredential(id), endedReason)
}

// disconnect may fail harmlessly: Watch follows it.
func (a *Auth) disconnect(ctx context.Context, room, reason string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sideTimeout)
	defer cancel()
	if err := a.Sockets.Disconnect(ctx, []string{room}, reason); err != nil {
		a.Log.Info("sockets were not told to close", telemetry.IDs(ctx), zap.Error(err))
	}
}
