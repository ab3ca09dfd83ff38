package auth

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// bearer is false for other schemes: a browser adds a proxy's Basic credentials by itself, beside our cookie.
func bearer(r *http.Request) (secret string, given bool) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

// CheckOrigin implements [rest.Gate]. A request with a key is exempt: its cookie
// is ignored, and no page can add the header without the CORS leave that is never given.
func (a *Auth) CheckOrigin(r *http.Request) error {
	if _, hasKey := bearer(r); hasKey || a.origins.Check(r) == nil {
		return nil
	}
	return rest.Refuse(http.StatusForbidden, "cross-origin", "this request comes from a page of another site; if that page is the console, set FLOWAI_PUBLIC_URL to its address")
}

// Identify implements [rest.Gate]. It asks the database each time, so a revocation holds at once in every process.
func (a *Auth) Identify(ctx context.Context, r *http.Request) (rest.Caller, error) {
	caller, err := a.lookUp(ctx, r)
	if errors.Is(err, store.ErrNotFound) {
		err = rest.Refuse(http.StatusUnauthorized, "unauthenticated", "log in, or send \"Authorization: Bearer KEY\" with a key from `flowai apikey create`")
	}
	if err != nil {
		return rest.Caller{}, err
	}
	return caller, nil
}

func (a *Auth) lookUp(ctx context.Context, r *http.Request) (rest.Caller, error) {
	if secret, hasKey := bearer(r); hasKey {
		key, err := a.Store.APIKeyBySecret(ctx, secret)
		return rest.KeyCaller(key, a.Catalog.Queues()), err
	}
	cookie, err := r.Cookie(rest.SessionCookie)
	if err != nil {
		return rest.Caller{}, store.ErrNotFound
	}
	user, err := a.Store.UserByToken(ctx, cookie.Value)
	caller := rest.UserCaller(user.User, a.Catalog.Queues())
	caller.Credential = user.SessionID
	return caller, err
}

// setCookie removes the cookie if its lifetime is negative.
func (a *Auth) setCookie(x *rest.Exchange, token string, lifetime time.Duration) {
	cookie := http.Cookie{ //nolint:gosec // Secure wherever a browser would send it back
		Name: rest.SessionCookie, Value: token, Path: "/api", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: a.overHTTPS(x.Request),
	}
	x.Header.Add("Set-Cookie", cookie.String())
}

// overHTTPS believes the browser first: an installation with a public https URL may also be opened at a plain local one.
func (a *Auth) overHTTPS(r *http.Request) bool {
	if scheme, _, named := strings.Cut(r.Header.Get("Origin"), "://"); named {
		return scheme == "https"
	}
	return strings.HasPrefix(a.PublicURL, "https://") || r.Header.Get("X-Forwarded-Proto") == "https"
}
