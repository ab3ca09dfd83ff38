// Package account calls the Graph API as an Instagram channel: at the host of
// its login flavour, and with its current token, which it keeps fresh.
package account

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// codeBadToken is Meta's for a token that is invalid or has expired.
const codeBadToken = 190

// Vault keeps refreshed tokens, encrypted.
type Vault interface {
	Secrets(ctx context.Context, name string) (map[string]string, error)
	PutSecrets(ctx context.Context, name string, secrets map[string]string) error
}

// Client is safe for concurrent use. Its calls fail as [meta.Graph]'s do or,
// before anything is sent, with the store's error if the token cannot be read.
type Client struct {
	// Instagram is graph.instagram.com, for Instagram Login.
	Instagram *meta.Graph
	// Facebook is graph.facebook.com, for Facebook Login.
	Facebook *meta.Graph
	Vault    Vault

	mu     sync.Mutex
	tokens map[string]cachedToken // by account
}

// Send posts to the channel's messages endpoint.
func (c *Client) Send(ctx context.Context, channel *resource.Channel, request, answer any) error {
	return c.Post(ctx, channel, cmp.Or(channel.PageID, channel.AccountID)+"/messages", request, answer)
}

// Post sends request as JSON to a path that follows the version, and reads a successful answer into answer.
func (c *Client) Post(ctx context.Context, channel *resource.Channel, path string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return c.Do(ctx, channel, meta.Request{Method: http.MethodPost, Path: path, ContentType: "application/json", Body: bytes.NewReader(body)}, answer)
}

// Get reads a path, which may have a query.
func (c *Client) Get(ctx context.Context, channel *resource.Channel, path string, answer any) error {
	return c.Do(ctx, channel, meta.Request{Method: http.MethodGet, Path: path}, answer)
}

// Do makes any call. It sets the request's Token.
func (c *Client) Do(ctx context.Context, channel *resource.Channel, request meta.Request, answer any) error {
	token, err := c.Token(ctx, channel)
	if err != nil {
		return err
	}
	request.Token = token.Reveal()
	if !usesInstagramLogin(channel) {
		return c.Facebook.Do(ctx, request, answer)
	}
	err = c.Instagram.Do(ctx, request, answer)
	if isBadToken(err) {
		c.distrust(channel)
	}
	return err
}

func usesInstagramLogin(channel *resource.Channel) bool {
	return channel.Type == resource.ChannelInstagram && channel.PageID == ""
}

func isBadToken(err error) bool {
	refusal, refused := errors.AsType[*meta.Refusal](err)
	return refused && refusal.Code == codeBadToken
}
