package auth

import (
	"context"
	"errors"
	"net/http"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// What the audit log calls the ways in, and their failures.
const (
	actionLogIn     = "logIn"
	actionSetUp     = "setUp"
	actionLink      = "logInByLink"
	actionFailed    = "logInFailed"
	actionThrottled = "logInThrottled"
)

const maxUserAgent = 256

func (a *Auth) record(ctx context.Context, e store.AuditEntry) {
	e.Address = rest.ExchangeOf(ctx).Address
	a.Audit(ctx, e)
}

// Credentials are what a user logs in with.
type Credentials struct {
	Email    string `json:"email"`
	Password string `json:"password"`
}

func badLogin() error {
	return rest.Refuse(http.StatusUnauthorized, "bad-login", "the e-mail address or the password is wrong")
}

func (a *Auth) logIn(ctx context.Context, r *struct{ Body Credentials }) (Me, error) {
	user, err := a.verify(ctx, r.Body, badLogin())
	if err != nil {
		return Me{}, err
	}
	return a.enter(ctx, user, actionLogIn)
}

// verify does the same work, and gives the same refusal, for an unknown address, a disabled user and a wrong password.
func (a *Auth) verify(ctx context.Context, c Credentials, refusal error) (store.User, error) {
	return a.throttled(ctx, func() (store.User, error) {
		user, err := a.Store.UserByEmail(ctx, c.Email)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return user, err
		}
		// The log names only an address that a user has: any other text may be a password in the wrong box.
		account := store.AccountAttempts(c.Email)
		if err := a.try(ctx, account, triesPerAccount, user.Email); err != nil {
			return user, err
		}
		matches, err := a.Passwords.Verify(ctx, c.Password, user.PasswordHash)
		if err != nil {
			return user, err
		}
		if !matches || user.Disabled {
			a.record(ctx, store.AuditEntry{Action: actionFailed, Target: user.Email})
			return user, refusal
		}
		return user, a.Store.ForgetAttempts(ctx, account)
	})
}

// enter logs in a user who has shown who they are.
func (a *Auth) enter(ctx context.Context, user store.User, action string) (Me, error) {
	if err := a.startSession(ctx, user); err != nil {
		return Me{}, err
	}
	a.record(ctx, store.AuditEntry{Actor: user.Email, Action: action, Target: user.Email})
	return presentMe(user), nil
}

func (a *Auth) startSession(ctx context.Context, user store.User) error {
	x := rest.ExchangeOf(ctx)
	agent := x.Request.UserAgent()
	token, err := a.Store.StartSession(ctx, user, x.Address, agent[:min(len(agent), maxUserAgent)])
	if errors.Is(err, store.ErrNotFound) {
		return badLogin()
	} else if err != nil {
		return err
	}
	a.setCookie(x, token, store.SessionLifetime)
	return nil
}
