package users

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/mail"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/password"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

const (
	maxName     = 100
	maxEmail    = 254
	maxCapacity = 1000
)

// NewUser is a user to be made, whether by the API, the set-up link or the command line.
type NewUser struct {
	Name     string `json:"name"`
	Email    string `json:"email" doc:"What they log in with, and what queues list as a member. It cannot be changed."`
	Password string `json:"password" doc:"From 10 to 256 characters."`
	Role     string `json:"role,omitempty" enum:"admin,supervisor,attendant" doc:"By default, attendant."`
	Capacity *int   `json:"capacity,omitempty" doc:"How many tickets they are given at a time, up to 1000. By default, 5."`
}

// Check refuses all that is wrong but the password, so that a prompt need not ask for one in vain.
func (n NewUser) Check() error {
	email := strings.TrimSpace(n.Email)
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email || len(email) > maxEmail {
		return rest.Refuse(http.StatusUnprocessableEntity, "bad-email", "the e-mail address must be like ana@example.com")
	}
	return cmp.Or(checkName(&n.Name), rest.CheckRole(cmp.Or(n.Role, store.RoleAttendant)), checkCapacity(n.Capacity))
}

// Row checks the user, and hashes their password.
func (n NewUser) Row(ctx context.Context, hasher *password.Hasher) (u store.User, err error) {
	if err := n.Check(); err != nil {
		return u, err
	}
	u = store.User{
		Name: strings.TrimSpace(n.Name), Email: strings.TrimSpace(n.Email), Role: cmp.Or(n.Role, store.RoleAttendant),
		Capacity: *cmp.Or(n.Capacity, new(store.DefaultCapacity)),
	}
	u.PasswordHash, err = HashPassword(ctx, hasher, n.Password, u.Email)
	return u, err
}

// HashPassword refuses one that is too weak.
func HashPassword(ctx context.Context, hasher *password.Hasher, plain, email string) (string, error) {
	if err := password.Check(plain, email); err != nil {
		return "", rest.Refuse(http.StatusUnprocessableEntity, "weak-password", err.Error())
	}
	return hasher.Hash(ctx, plain)
}

// checkName trims a name, if there is one.
func checkName(name *string) error {
	if name == nil {
		return nil
	}
	if *name = strings.TrimSpace(*name); *name == "" || utf8.RuneCountInString(*name) > maxName || strings.ContainsFunc(*name, unicode.IsControl) {
		return rest.Refuse(http.StatusUnprocessableEntity, "bad-name", fmt.Sprintf("a name is one line of 1 to %d characters", maxName))
	}
	return nil
}

func checkCapacity(capacity *int) error {
	if capacity != nil && (*capacity < 0 || *capacity > maxCapacity) {
		return rest.Refuse(http.StatusUnprocessableEntity, "bad-capacity", fmt.Sprintf("a capacity is from 0 to %d", maxCapacity))
	}
	return nil
}

// Explain turns the store's refusals of a user into problems, and leaves other errors as they are.
func Explain(err error) error {
	switch {
	case errors.Is(err, store.ErrEmailTaken):
		return rest.Refuse(http.StatusConflict, "email-taken", err.Error())
	case errors.Is(err, store.ErrLastAdmin):
		return rest.Refuse(http.StatusConflict, "last-admin", err.Error())
	}
	return err
}
