// Package password judges passwords, and hashes them with argon2id.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The length of a password, in characters.
const (
	MinLength = 10
	MaxLength = 256
)

const (
	minDistinct = 5
	saltBytes   = 16
	sumBytes    = 32
	// atOnce bounds the memory and the cores that a burst of log-ins can take from conversations.
	atOnce = 2
	// costFormat is the part of a PHC string that holds the cost, so that old hashes outlive a change of it.
	costFormat = "m=%d,t=%d,p=%d"
)

type cost struct {
	memoryKiB, passes uint32
	threads           uint8
}

func currentCost() cost { return cost{memoryKiB: 19 << 10, passes: 2, threads: 1} }

// Check says why a user may not have a password, or returns nil. There is no rule on kinds of character.
func Check(password, email string) error {
	distinct := map[rune]bool{}
	for _, r := range password {
		distinct[r] = true
	}
	switch length := utf8.RuneCountInString(password); {
	case length < MinLength || length > MaxLength:
		return fmt.Errorf("a password has from %d to %d characters", MinLength, MaxLength)
	case len(distinct) < minDistinct:
		return fmt.Errorf("a password has at least %d different characters", minDistinct)
	case strings.EqualFold(password, email):
		return errors.New("the password cannot be the e-mail address")
	}
	return nil
}

// Hasher makes and verifies hashes, a few at a time. It is safe for concurrent use.
type Hasher struct{ slots chan struct{} }

// NewHasher returns one, which a process should share.
func NewHasher() *Hasher { return &Hasher{slots: make(chan struct{}, atOnce)} }

// Hash returns a PHC string. It fails only if ctx ends before its turn.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	salt, c := make([]byte, saltBytes), currentCost()
	_, _ = rand.Read(salt) // never fails
	sum, err := h.derive(ctx, password, salt, c)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.memoryKiB, c.passes, c.threads, encode(salt), encode(sum)), nil
}

// Verify reports whether a hash is of the password. One that is empty or
// unreadable matches nothing, and takes as long, so time does not tell who has an account.
func (h *Hasher) Verify(ctx context.Context, password, hash string) (bool, error) {
	c, salt, want, readable := parse(hash)
	if !readable {
		c, salt = currentCost(), make([]byte, saltBytes)
	}
	got, err := h.derive(ctx, password, salt, c)
	return err == nil && readable && subtle.ConstantTimeCompare(got, want) == 1, err
}

func parse(hash string) (c cost, salt, sum []byte, ok bool) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return c, nil, nil, false
	}
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes, &c.threads)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	sum, sumErr := base64.RawStdEncoding.DecodeString(parts[5])
	return c, salt, sum, errors.Join(costErr, saltErr, sumErr) == nil && c.passes > 0 && c.threads > 0
}

func (h *Hasher) derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-ctx.Done():
		return nil, fmt.Errorf("too many passwords are being checked: %w", ctx.Err())
	}
	// Keyboards differ in how they spell an accented letter.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.threads, sumBytes), nil
}
