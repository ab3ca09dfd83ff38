package auth

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/resource"
)

const (
	// watchInterval is how long a socket can outlast a credential or a membership of whose end nobody told it.
	watchInterval = 2 * time.Second
	// handshakeGrace is how long a socket may take from being authorized to being in its rooms.
	handshakeGrace   = time.Minute
	credentialPrefix = "credential:" //nolint:gosec // a room's name
)

func roomOfCredential(id string) string { return credentialPrefix + id }

// roomOfQueues holds the sockets that were given their other rooms while the queues stood so.
func roomOfQueues(queues []*resource.Queue) string {
	sum := sha256.New()
	for _, queue := range queues {
		fmt.Fprintln(sum, queue.Name, queue.Restricted, queue.Members)
	}
	return fmt.Sprintf("queues:%x", sum.Sum(nil))
}

// Watch closes, until ctx ends, the sockets whose queues have changed, and those whose session or
// key has ended unannounced: by expiry, from the command line, during a handshake, or while Redis
// was away. The order to close can be lost, so it is repeated for as long as a socket stays.
func (a *Auth) Watch(ctx context.Context) {
	every(ctx, watchInterval, func() {
		var credentials []string
		for _, room := range a.occupiedRooms() {
			if id, is := strings.CutPrefix(room, credentialPrefix); is {
				credentials = append(credentials, id)
			} else if room != roomOfQueues(a.Catalog.Queues()) && ctx.Err() == nil {
				a.disconnect(ctx, room, "the queues have changed")
			}
		}
		if len(credentials) > 0 {
			a.disconnectEnded(ctx, credentials)
		}
	})
}

func (a *Auth) disconnectEnded(ctx context.Context, credentials []string) {
	ctx, cancel := context.WithTimeout(ctx, sideTimeout)
	defer cancel()
	live, err := a.Store.LiveCredentials(ctx, credentials)
	if err != nil {
		return // without the database, the desk has nothing to tell
	}
	for _, id := range credentials {
		if !slices.Contains(live, id) && ctx.Err() == nil {
			a.DisconnectCredential(ctx, id)
		}
	}
}

// occupiedRooms lists the watched rooms that have a socket in this process, and forgets those that are done with.
func (a *Auth) occupiedRooms() (rooms []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for room, at := range a.watched {
		if a.Sockets.Connections(room) > 0 {
			rooms = append(rooms, room)
		} else if a.Now().Sub(at) > handshakeGrace {
			delete(a.watched, room)
		}
	}
	return rooms
}
