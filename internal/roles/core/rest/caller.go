package rest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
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
	// Credential is the id of the key, or of the user's session.
	Credential string
	// Scopes, if a key has any, are all that it may do within its role.
	Scopes []string
	// Sight is what the caller may read, here, over Socket.IO and among files alike.
	Sight store.Sight
}

// rank is negative for what is not a role.
func rank(role string) int {
	return slices.Index([]string{store.RoleAttendant, store.RoleSupervisor, store.RoleAdmin}, role)
}

// CheckRole refuses what is not a role.
func CheckRole(role string) error {
	if rank(role) < 0 {
		return Refuse(http.StatusUnprocessableEntity, "unknown-role", fmt.Sprintf("there is no role %q; there are admin, supervisor and attendant", role))
	}
	return nil
}

// AtLeast reports whether the caller has a role, or one above it. Nobody has one that does not exist.
func (c Caller) AtLeast(role string) bool { return rank(role) >= 0 && rank(c.Role) >= rank(role) }

// HasScope reports whether the caller's scopes, if any, allow something.
func (c Caller) HasScope(scope string) bool {
	return len(c.Scopes) == 0 || slices.Contains(c.Scopes, scope)
}

// ID is that of the user, or else of the key.
func (c Caller) ID() string { return cmp.Or(c.UserID, c.Credential) }

// Actor is what the audit log calls the caller.
func (c Caller) Actor() string { return cmp.Or(c.Email, "key:"+c.Name) }

// SightOf is the permission model. An admin reads everything. Others read
// nothing of a restricted queue that they are not in. An attendant reads only
// the tickets of their queues, of no queue and their own, and the chats of those.
func SightOf(role, userID string, member func(*resource.Queue) bool, queues []*resource.Queue) store.Sight {
	sight := store.Sight{UserID: userID}
	if role == store.RoleAdmin {
		return sight
	}
	sight.Limited, sight.Queues, sight.UploaderID = role != store.RoleSupervisor, []string{""}, userID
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

// KeyCaller is a key as a caller.
func KeyCaller(k store.APIKey, queues []*resource.Queue) Caller {
	sight := SightOf(k.Role, "", func(queue *resource.Queue) bool { return slices.Contains(k.Queues, queue.Name) }, queues)
	if k.Role != store.RoleAdmin {
		sight.UploaderID = k.ID
	}
	return Caller{Name: k.Name, Role: k.Role, Credential: k.ID, Scopes: k.Scopes, Sight: sight}
}

type callerKey struct{}

// CallerOf is the caller of a request that has been let in.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}
