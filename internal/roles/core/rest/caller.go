package rest

import (
	"context"
	"slices"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// Caller is who makes a request: a user, or a program with a key.
type Caller struct {
	// UserID and Email are empty for a key.
	UserID, Email string
	Name          string
	Role          string
	// Sight is what the caller may read, here, over Socket.IO and among files alike.
	Sight store.Sight
}

// AtLeast reports whether the caller has a role, or one above it.
func (c Caller) AtLeast(role string) bool {
	ranks := []string{store.RoleAttendant, store.RoleSupervisor, store.RoleAdmin}
	return slices.Index(ranks, c.Role) >= max(slices.Index(ranks, role), 0)
}

// SightOf is the permission model. An admin reads everything. Others read
// nothing of a restricted queue that they are not in. An attendant reads only
// the tickets of their queues, of no queue and their own, and the chats of those.
func SightOf(role, userID string, member func(*resource.Queue) bool, queues []*resource.Queue) store.Sight {
	sight := store.Sight{UserID: userID}
	if role == store.RoleAdmin {
		return sight
	}
	sight.Limited, sight.Queues = role != store.RoleSupervisor, []string{""}
	for _, queue := range queues {
		if member(queue) {
			sight.Queues = append(sight.Queues, queue.Name)
		} else if queue.Restricted {
			sight.Hidden = append(sight.Hidden, queue.Name)
		}
	}
	return sight
}

// UserCaller is a user as a caller.
func UserCaller(u store.User, queues []*resource.Queue) Caller {
	member := func(queue *resource.Queue) bool { return queue.Has(u.Email) }
	return Caller{UserID: u.ID, Email: u.Email, Name: u.Name, Role: u.Role, Sight: SightOf(u.Role, u.ID, member, queues)}
}

type callerKey struct{}

// CallerOf is the caller of a request that has been let in.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}
