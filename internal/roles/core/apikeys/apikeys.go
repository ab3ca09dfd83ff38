// Package apikeys lets admins manage the keys with which programs call the API.
package apikeys

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store keeps the keys, which are few.
type Store interface {
	APIKeys(ctx context.Context) ([]store.APIKey, error)
	CreateAPIKey(ctx context.Context, key store.APIKey) (created store.APIKey, secret string, err error)
	RevokeAPIKey(ctx context.Context, name string) error
}

// Sockets closes the connections of a key.
type Sockets interface {
	DisconnectCredential(ctx context.Context, id string)
}

// Keys serves the routes.
type Keys struct {
	Store   Store
	Queues  Queues
	Sockets Sockets

	scopes func() []string
}

// Register adds the routes.
func (h Keys) Register(api rest.API) {
	h.scopes = api.Scopes
	rest.Handle(api, rest.Route{ID: "listAPIKeys", Method: http.MethodGet, Path: "/api-keys", Summary: "List keys, by name"}, h.list)
	rest.Handle(api, rest.Route{ID: "listScopes", Method: http.MethodGet, Path: "/api-keys/scopes", Summary: "List the scopes that a key can have"}, h.listScopes)
	rest.Handle(api, rest.Route{ID: "createAPIKey", Method: http.MethodPost, Path: "/api-keys", Summary: "Make a key, and show it this once", Status: http.StatusCreated}, h.create)
	rest.Do(api, rest.Route{ID: "revokeAPIKey", Method: http.MethodDelete, Path: "/api-keys/{id}", Summary: "Make a key stop working at once"}, h.revoke)
}

// APIKey is a program's credential, without its secret.
type APIKey struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Role      string    `json:"role" enum:"admin,supervisor,attendant"`
	Scopes    []string  `json:"scopes" doc:"With none, it may do all that its role may."`
	Queues    []string  `json:"queues"`
	CreatedAt time.Time `json:"createdAt"`
}

// CreatedAPIKey is a key with its secret.
type CreatedAPIKey struct {
	APIKey
	Key string `json:"key" doc:"What to send as the bearer token. It cannot be read again."`
}

func present(k store.APIKey) APIKey {
	return APIKey{ID: k.ID, Name: k.Name, Role: k.Role, Scopes: append([]string{}, k.Scopes...), Queues: append([]string{}, k.Queues...), CreatedAt: k.CreatedAt.UTC()}
}

func (h Keys) list(ctx context.Context, q *struct{ rest.Paging }) (rest.Page[APIKey], error) {
	return rest.List(q.Paging, func(after string, _ int) ([]store.APIKey, error) {
		keys, err := h.Store.APIKeys(ctx)
		return slices.DeleteFunc(keys, func(k store.APIKey) bool { return k.Name <= after }), err
	}, func(k store.APIKey) (APIKey, string) { return present(k), k.Name })
}

func (h Keys) listScopes(context.Context, *struct{}) (rest.Page[string], error) {
	return rest.Page[string]{Items: h.scopes()}, nil
}

func (h Keys) create(ctx context.Context, r *struct{ Body NewAPIKey }) (CreatedAPIKey, error) {
	key, err := r.Body.Row(ctx, h.scopes(), h.Queues)
	if err != nil {
		return CreatedAPIKey{}, err
	}
	if !covers(rest.CallerOf(ctx), key) {
		return CreatedAPIKey{}, rest.Forbid("a key that has scopes can only make one with some of the same")
	}
	key, secret, err := h.Store.CreateAPIKey(ctx, key)
	if errors.Is(err, store.ErrNameTaken) {
		err = rest.Refuse(http.StatusConflict, "name-taken", fmt.Sprintf("there is a key named %q already", r.Body.Name))
	}
	x := rest.ExchangeOf(ctx)
	x.Target, x.Detail = key.Name, Describe(key)
	return CreatedAPIKey{present(key), secret}, err
}

type keyPath struct {
	ID string `path:"id"`
}

func (h Keys) revoke(ctx context.Context, path *keyPath) error {
	keys, err := h.Store.APIKeys(ctx)
	at := slices.IndexFunc(keys, func(k store.APIKey) bool { return k.ID == path.ID })
	switch {
	case err != nil:
		return err
	case at < 0:
		return store.ErrNotFound
	case !covers(rest.CallerOf(ctx), keys[at]):
		return rest.Forbid("a key that has scopes cannot revoke a stronger one")
	}
	if err := h.Store.RevokeAPIKey(ctx, keys[at].Name); err != nil {
		return err
	}
	rest.ExchangeOf(ctx).Target = keys[at].Name
	h.Sockets.DisconnectCredential(ctx, path.ID)
	return nil
}
