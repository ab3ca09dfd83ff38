package auth

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/users"
	"github.com/flowai/flowai/internal/store"
)

// Me is the user who is logged in.
type Me struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	Role     string `json:"role" enum:"admin,supervisor,attendant"`
	Presence string `json:"presence" enum:"online,break,offline"`
	Break    string `json:"break,omitempty"`
	Capacity int    `json:"capacity"`
}

func presentMe(u store.User) Me {
	return Me{ID: u.ID, Name: u.Name, Email: u.Email, Role: u.Role, Presence: u.Presence, Break: u.BreakName, Capacity: u.Capacity}
}

func (a *Auth) me(ctx context.Context, _ *struct{}) (Me, error) {
	user, err := a.Store.User(ctx, rest.CallerOf(ctx).UserID)
	return presentMe(user), err
}

func (a *Auth) logOut(ctx context.Context, _ *struct{}) error {
	err := a.endSession(ctx, &sessionPath{ID: rest.CallerOf(ctx).Credential})
	if errors.Is(err, store.ErrNotFound) {
		return nil // another tab was quicker
	}
	return err
}

type sessionPath struct {
	ID string `path:"id"`
}

// endSession is a log-out if the session is the caller's present one.
func (a *Auth) endSession(ctx context.Context, path *sessionPath) error {
	caller, x := rest.CallerOf(ctx), rest.ExchangeOf(ctx)
	if err := a.Store.EndSession(ctx, caller.UserID, path.ID); err != nil {
		return err
	}
	x.Target = caller.Email
	a.DisconnectCredential(ctx, path.ID)
	if path.ID == caller.Credential {
		a.setCookie(x, "", -time.Second)
		a.SetOffline(ctx, caller.UserID)
	}
	return nil
}

type passwordRequest struct {
	Body struct {
		Current string `json:"current"`
		New     string `json:"new"`
	}
}

// changePassword gives the caller a new cookie too, in case the old one is what was stolen.
func (a *Auth) changePassword(ctx context.Context, r *passwordRequest) error {
	caller := rest.CallerOf(ctx)
	// Not 401, which would tell the console that the session has ended.
	wrong := rest.Refuse(http.StatusForbidden, "bad-login", "the current password is wrong")
	if _, err := a.verify(ctx, Credentials{Email: caller.Email, Password: r.Body.Current}, wrong); err != nil {
		return err
	}
	hash, err := users.HashPassword(ctx, a.Passwords, r.Body.New, caller.Email)
	if err != nil {
		return err
	}
	user, _, err := a.Store.ChangeUser(ctx, caller.UserID, store.UserChange{PasswordHash: &hash})
	if err != nil {
		return err
	}
	rest.ExchangeOf(ctx).Target = caller.Email
	a.DisconnectUser(ctx, user.ID)
	return a.startSession(ctx, user)
}

// LoginSession is a browser in which a user is logged in.
type LoginSession struct {
	ID         string    `json:"id"`
	Current    bool      `json:"current" doc:"Whether it is the one that asks."`
	Address    string    `json:"address" doc:"Where it logged in from."`
	UserAgent  string    `json:"userAgent"`
	CreatedAt  time.Time `json:"createdAt"`
	LastSeenAt time.Time `json:"lastSeenAt" doc:"To within five minutes."`
	ExpiresAt  time.Time `json:"expiresAt" doc:"If it is not used again."`
}

func (a *Auth) sessions(ctx context.Context, q *struct{ rest.Paging }) (rest.Page[LoginSession], error) {
	caller := rest.CallerOf(ctx)
	return rest.List(q.Paging, func(before string, limit int) ([]store.UserSession, error) {
		return a.Store.UserSessions(ctx, caller.UserID, before, limit)
	}, func(s store.UserSession) (LoginSession, string) {
		return LoginSession{
			ID: s.ID, Current: s.ID == caller.Credential, Address: s.Address, UserAgent: s.UserAgent,
			CreatedAt: s.CreatedAt.UTC(), LastSeenAt: s.SeenAt.UTC(), ExpiresAt: s.ExpiresAt.UTC(),
		}, s.ID
	})
}
