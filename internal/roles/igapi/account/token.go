package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

// The fields of an account's entry in the vault.
const (
	fieldToken = "token"
	// fieldOrigin identifies the applied accessToken from which the token descends.
	fieldOrigin      = "origin"
	fieldRefreshedAt = "refreshedAt"
)

// token is the newest that is known to descend from a channel's accessToken.
type token struct {
	value resource.Secret
	// refreshedAt is zero for the accessToken itself, whose age nobody knows.
	refreshedAt time.Time
}

type cachedToken struct {
	token
	applied resource.Secret
	// distrusted is set once Meta has refused it: another replica may have stored a newer one.
	distrusted bool
}

// Token returns the channel's current token. It reads the store only the first time, and after Meta has refused one.
func (c *Client) Token(ctx context.Context, channel *resource.Channel) (resource.Secret, error) {
	if !usesInstagramLogin(channel) {
		return channel.AccessToken, nil
	}
	c.mu.Lock()
	cached, known := c.tokens[channel.AccountID]
	c.mu.Unlock()
	if known = known && cached.applied == channel.AccessToken; known && !cached.distrusted {
		return cached.value, nil
	}
	current, err := c.load(ctx, channel)
	if err != nil && known {
		return cached.value, nil
	}
	return current.value, err
}

// load reads the store. A token that descends from another accessToken than the channel's counts for nothing.
func (c *Client) load(ctx context.Context, channel *resource.Channel) (token, error) {
	entry, err := c.Vault.Secrets(ctx, entryName(channel))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return token{}, err
	}
	current := token{value: channel.AccessToken}
	if refreshedAt, err := time.Parse(time.RFC3339Nano, entry[fieldRefreshedAt]); err == nil && entry[fieldOrigin] == origin(channel) {
		current = token{value: resource.NewSecret(entry[fieldToken]), refreshedAt: refreshedAt}
	}
	c.remember(channel, current)
	return current, nil
}

func (c *Client) save(ctx context.Context, channel *resource.Channel, fresh token) error {
	err := c.Vault.PutSecrets(ctx, entryName(channel), map[string]string{
		fieldToken: fresh.value.Reveal(), fieldOrigin: origin(channel), fieldRefreshedAt: fresh.refreshedAt.UTC().Format(time.RFC3339Nano),
	})
	if err == nil {
		c.remember(channel, fresh)
	}
	return err
}

func (c *Client) remember(channel *resource.Channel, current token) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tokens == nil {
		c.tokens = map[string]cachedToken{}
	}
	c.tokens[channel.AccountID] = cachedToken{token: current, applied: channel.AccessToken}
}

func (c *Client) distrust(channel *resource.Channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cached, known := c.tokens[channel.AccountID]; known {
		cached.distrusted = true
		c.tokens[channel.AccountID] = cached
	}
}

func entryName(channel *resource.Channel) string { return "instagram-token/" + channel.AccountID }

func origin(channel *resource.Channel) string {
	sum := sha256.Sum256([]byte(channel.AccessToken.Reveal()))
	return hex.EncodeToString(sum[:])
}
