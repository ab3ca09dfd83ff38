package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/users"
	"github.com/flowai/flowai/internal/store"
)

// The console's pages for links. The token follows, as a fragment, which browsers send to no server or proxy.
const (
	SetupPage = "/setup#"
	LinkPage  = "/link#"
)

// SetupLifetime is how long a set-up link is good for.
const SetupLifetime = 24 * time.Hour

// DevEmail is the address of the admin that `flowai dev` logs in as.
const DevEmail = "dev@flowai.example"

// PrepareDev makes sure of the dev admin, who has no password, and returns a DevToken.
func PrepareDev(ctx context.Context, s *store.Store) (token string, err error) {
	user, err := s.UserByEmail(ctx, DevEmail)
	if errors.Is(err, store.ErrNotFound) {
		_, err = s.CreateUser(ctx, store.User{Email: DevEmail, Name: "Dev", Role: store.RoleAdmin, Capacity: store.DefaultCapacity})
	} else if err == nil {
		_, _, err = s.ChangeUser(ctx, user.ID, store.UserChange{Role: new(store.RoleAdmin), Disabled: new(false)})
	}
	return rand.Text(), err
}

// Status is what the console must know before anybody logs in.
type Status struct {
	NeedsSetup bool `json:"needsSetup" doc:"There is no admin yet: a core process printed a set-up link as it started."`
}

func (a *Auth) status(ctx context.Context, _ *struct{}) (Status, error) {
	if a.DevToken != "" {
		return Status{}, nil
	}
	needs, err := a.Store.NeedsSetup(ctx)
	return Status{NeedsSetup: needs}, err
}

func (a *Auth) badLink(ctx context.Context, detail string) error {
	a.record(ctx, store.AuditEntry{Action: actionFailed, Detail: "a bad link"})
	return rest.Refuse(http.StatusUnauthorized, "bad-link", detail)
}

type setUpRequest struct {
	Body struct {
		Token string `json:"token"`
		Name  string `json:"name"`
		Credentials
	}
}

func (a *Auth) setUp(ctx context.Context, r *setUpRequest) (Me, error) {
	explain := func(err error) error {
		if errors.Is(err, store.ErrNotFound) {
			return a.badLink(ctx, "this set-up link has been used or has expired; while there is no admin, flowai prints a new one each time it starts")
		}
		return users.Explain(err)
	}
	// Before the password is hashed, which is work that only the link's holder may ask for.
	if _, err := a.throttled(ctx, func() (store.User, error) { return store.User{}, explain(a.Store.CheckSetupLink(ctx, r.Body.Token)) }); err != nil {
		return Me{}, err
	}
	admin, err := users.NewUser{Name: r.Body.Name, Email: r.Body.Email, Password: r.Body.Password, Role: store.RoleAdmin}.Row(ctx, a.Passwords)
	if err == nil {
		admin, err = a.Store.SetUp(ctx, r.Body.Token, admin)
	}
	if err != nil {
		return Me{}, explain(err)
	}
	return a.enter(ctx, admin, actionSetUp)
}

type linkRequest struct {
	Body struct {
		Token string `json:"token"`
	}
}

func (a *Auth) link(ctx context.Context, r *linkRequest) (Me, error) {
	user, err := a.throttled(ctx, func() (store.User, error) {
		if a.DevToken == "" || subtle.ConstantTimeCompare([]byte(r.Body.Token), []byte(a.DevToken)) != 1 {
			return store.User{}, a.badLink(ctx, "this link is not that of a `flowai dev` that is running; it prints a new one each time it starts")
		}
		return a.Store.UserByEmail(ctx, DevEmail)
	})
	if err != nil {
		return Me{}, err
	}
	return a.enter(ctx, user, actionLink)
}
