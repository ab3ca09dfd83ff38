package apikeys

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// The length is checked apart: a counted class of all letters compiles to megabytes.
var nameForm = regexp.MustCompile(`^[\pL\pN][\pL\pN ._@-]*$`)

const maxName = 64

// Queues finds a queue by name.
type Queues interface {
	Queue(ctx context.Context, name string) (*resource.Queue, error)
}

// NewAPIKey is a key to be made, whether by the API or the command line.
type NewAPIKey struct {
	Name   string   `json:"name"`
	Role   string   `json:"role" enum:"admin,supervisor,attendant"`
	Scopes []string `json:"scopes,omitempty" doc:"From GET /api-keys/scopes. With none, it may do all that its role may."`
	Queues []string `json:"queues,omitempty" doc:"The queues of which it counts as a member. Not for an admin's key, which sees all."`
}

// Row checks the key against the scopes and queues that there are.
func (n NewAPIKey) Row(ctx context.Context, scopes []string, queues Queues) (store.APIKey, error) {
	err := cmp.Or(n.checkName(), rest.CheckRole(n.Role), n.checkScopes(scopes), n.checkQueues(ctx, queues))
	return store.APIKey{Name: n.Name, Role: n.Role, Scopes: set(n.Scopes), Queues: set(n.Queues)}, err
}

func set(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

func invalid(cause, detail string) error {
	return rest.Refuse(http.StatusUnprocessableEntity, cause, detail)
}

func (n NewAPIKey) checkName() error {
	if !nameForm.MatchString(n.Name) || utf8.RuneCountInString(n.Name) > maxName {
		return invalid("bad-name", "name a key with up to 64 letters, digits, spaces and . _ @ -")
	}
	return nil
}

func (n NewAPIKey) checkScopes(known []string) error {
	for _, scope := range n.Scopes {
		if !slices.Contains(known, scope) {
			return invalid("unknown-scope", fmt.Sprintf("there is no scope %q; there are %s", scope, strings.Join(known, ", ")))
		}
	}
	return nil
}

func (n NewAPIKey) checkQueues(ctx context.Context, queues Queues) error {
	if n.Role == store.RoleAdmin && len(n.Queues) > 0 {
		return invalid("admin-queues", "an admin's key sees every queue; to confine a key to some, give it the role attendant")
	}
	for _, name := range n.Queues {
		if _, err := queues.Queue(ctx, name); errors.Is(err, catalog.ErrUnknown) {
			return invalid("unknown-queue", fmt.Sprintf("there is no queue %q", name))
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Describe says for the audit log what a key may do.
func Describe(key store.APIKey) string {
	text := "role " + key.Role
	if len(key.Scopes) > 0 {
		text += ", scopes " + strings.Join(key.Scopes, " ")
	}
	if len(key.Queues) > 0 {
		text += ", queues " + strings.Join(key.Queues, " ")
	}
	return text
}

// covers reports whether an admin may do all that a key may, and so make or revoke it.
func covers(admin rest.Caller, key store.APIKey) bool {
	lacks := func(scope string) bool { return !admin.HasScope(scope) }
	return len(admin.Scopes) == 0 || len(key.Scopes) > 0 && !slices.ContainsFunc(key.Scopes, lacks)
}
