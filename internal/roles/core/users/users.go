// Package users lets admins manage the people who log in. A user is never
// deleted, since tickets and messages name them: they are disabled.
package users

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/password"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store keeps the users.
type Store interface {
	Users(ctx context.Context, afterEmail string, limit int) ([]store.User, error)
	User(ctx context.Context, id string) (store.User, error)
	CreateUser(ctx context.Context, u store.User) (store.User, error)
	ChangeUser(ctx context.Context, id string, change store.UserChange) (u store.User, loggedOut bool, err error)
	EndSessions(ctx context.Context, userID string) error
}

// Consoles sees off a user whose sessions have ended.
type Consoles interface {
	DisconnectUser(ctx context.Context, id string)
	SetOffline(ctx context.Context, id string)
}

// Users serves the routes.
type Users struct {
	Store     Store
	Consoles  Consoles
	Passwords *password.Hasher
}

// Register adds the routes.
func (h Users) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "listUsers", Method: http.MethodGet, Path: "/users", Summary: "List users, by e-mail address"}, h.list)
	rest.Handle(api, rest.Route{ID: "createUser", Method: http.MethodPost, Path: "/users", Summary: "Make a user", Status: http.StatusCreated}, h.create)
	rest.Handle(api, rest.Route{ID: "changeUser", Method: http.MethodPatch, Path: "/users/{id}", Summary: "Change a user; a new password or role, or being disabled, logs them out"}, h.change)
	rest.Do(api, rest.Route{ID: "endUserSessions", Method: http.MethodDelete, Path: "/users/{id}/sessions", Summary: "Log a user out everywhere"}, h.logOut)
}

// User is a person who logs in to the console.
type User struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Email     string    `json:"email"`
	Role      string    `json:"role" enum:"admin,supervisor,attendant"`
	Capacity  int       `json:"capacity"`
	Disabled  bool      `json:"disabled"`
	Presence  string    `json:"presence" enum:"online,break,offline"`
	CreatedAt time.Time `json:"createdAt"`
}

func present(u store.User) User {
	return User{ID: u.ID, Name: u.Name, Email: u.Email, Role: u.Role, Capacity: u.Capacity, Disabled: u.Disabled, Presence: u.Presence, CreatedAt: u.CreatedAt.UTC()}
}

func (h Users) list(ctx context.Context, q *struct{ rest.Paging }) (rest.Page[User], error) {
	return rest.List(q.Paging, func(after string, limit int) ([]store.User, error) {
		return h.Store.Users(ctx, after, limit)
	}, func(u store.User) (User, string) { return present(u), u.Email })
}

// mayTouch keeps a key from shedding its scopes by way of an admin's password.
func mayTouch(ctx context.Context, role string) error {
	if role == store.RoleAdmin && len(rest.CallerOf(ctx).Scopes) > 0 {
		return rest.Forbid("a key that has scopes cannot make or change an admin")
	}
	return nil
}

func (h Users) create(ctx context.Context, r *struct{ Body NewUser }) (User, error) {
	if err := mayTouch(ctx, r.Body.Role); err != nil {
		return User{}, err
	}
	user, err := r.Body.Row(ctx, h.Passwords)
	if err != nil {
		return User{}, err
	}
	user, err = h.Store.CreateUser(ctx, user)
	x := rest.ExchangeOf(ctx)
	x.Target, x.Detail = user.Email, "role "+user.Role
	return present(user), Explain(err)
}

// UserChange holds the fields that are to change.
type UserChange struct {
	Name     *string `json:"name,omitempty"`
	Role     *string `json:"role,omitempty" enum:"admin,supervisor,attendant"`
	Capacity *int    `json:"capacity,omitempty"`
	Disabled *bool   `json:"disabled,omitempty"`
	Password *string `json:"password,omitempty"`
}

type userPath struct {
	ID string `path:"id"`
}

type changeRequest struct {
	ID   string `path:"id"`
	Body UserChange
}

func (h Users) change(ctx context.Context, r *changeRequest) (User, error) {
	before, err := h.Store.User(ctx, r.ID)
	if err != nil {
		return User{}, err
	}
	c := r.Body
	if err := cmp.Or(mayTouch(ctx, before.Role), mayTouch(ctx, *cmp.Or(c.Role, &before.Role)), checkName(c.Name), checkCapacity(c.Capacity)); err != nil {
		return User{}, err
	}
	change := store.UserChange{Name: c.Name, Role: c.Role, Capacity: c.Capacity, Disabled: c.Disabled}
	if c.Password != nil {
		hash, err := HashPassword(ctx, h.Passwords, *c.Password, before.Email)
		if err != nil {
			return User{}, err
		}
		change.PasswordHash = &hash
	}
	user, loggedOut, err := h.Store.ChangeUser(ctx, before.ID, change)
	if err != nil {
		return User{}, Explain(err)
	}
	if loggedOut {
		h.Consoles.DisconnectUser(ctx, user.ID)
	}
	if user.Disabled {
		h.Consoles.SetOffline(ctx, user.ID)
		user.Presence = store.Offline
	}
	x := rest.ExchangeOf(ctx)
	x.Target, x.Detail = user.Email, differences(before, user)
	return present(user), nil
}

// differences says for the audit log what has changed.
func differences(before, after store.User) string {
	var changed []string
	note := func(differs bool, what string) {
		if differs {
			changed = append(changed, what)
		}
	}
	note(before.Name != after.Name, "name")
	note(before.Role != after.Role, "role "+after.Role)
	note(before.Capacity != after.Capacity, fmt.Sprint("capacity ", after.Capacity))
	note(!before.Disabled && after.Disabled, "disabled")
	note(before.Disabled && !after.Disabled, "enabled")
	note(before.PasswordHash != after.PasswordHash, "password")
	return strings.Join(changed, ", ")
}

func (h Users) logOut(ctx context.Context, path *userPath) error {
	user, err := h.Store.User(ctx, path.ID)
	if err != nil {
		return err
	}
	if err := mayTouch(ctx, user.Role); err != nil {
		return err
	}
	if err := h.Store.EndSessions(ctx, user.ID); err != nil {
		return err
	}
	rest.ExchangeOf(ctx).Target = user.Email
	h.Consoles.DisconnectUser(ctx, user.ID)
	h.Consoles.SetOffline(ctx, user.ID)
	return nil
}
