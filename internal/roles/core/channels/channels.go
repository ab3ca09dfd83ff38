// Package channels lists the channels, and asks Meta whether one is set up right.
package channels

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// checkTimeout leaves time to say that Meta did not answer.
const checkTimeout = 10 * time.Second

// Store holds the channels. It is read, and not the catalog, because a check follows a change that another process may have stored.
type Store interface {
	ResourcesOfKind(ctx context.Context, kind, afterName string, limit int) ([]store.Stored, error)
	Resource(ctx context.Context, ref resource.Ref) (store.Stored, error)
}

// Reader reads a path of the Graph API at a channel's host, with its current token.
type Reader func(ctx context.Context, channel *resource.Channel, path string, answer any) error

// Channels is the feature.
type Channels struct {
	Store Store
	Read  Reader
	// PublicURL may be empty.
	PublicURL string
}

// Register adds the routes.
func (h Channels) Register(api rest.API) {
	rest.Handle(api, rest.Route{ID: "listChannels", Method: http.MethodGet, Path: "/channels", Summary: "List channels, by name", Role: store.RoleAttendant}, h.list)
	rest.Handle(api, rest.Route{
		ID: "checkChannel", Method: http.MethodPost, Path: "/channels/{name}/check", Summary: "Ask Meta about a channel's token and ids", Unaudited: true,
	}, h.check)
}

// ChannelSummary is what every user may know of a channel.
type ChannelSummary struct {
	Name string `json:"name"`
	Type string `json:"type" enum:"whatsapp,instagram,webchat"`
}

func (h Channels) list(ctx context.Context, paging *rest.Paging) (rest.Page[ChannelSummary], error) {
	return rest.List(*paging, func(after string, limit int) ([]store.Stored, error) {
		return h.Store.ResourcesOfKind(ctx, resource.KindChannel, after, limit)
	}, func(row store.Stored) (ChannelSummary, string) {
		channel := row.Resource.(*resource.Channel)
		return ChannelSummary{channel.Name, channel.Type}, channel.Name
	})
}

// ChannelCheck is what Meta says of a channel.
type ChannelCheck struct {
	OK         bool           `json:"ok"`
	WebhookURL string         `json:"webhookUrl" doc:"What to give Meta as the callback URL. Empty for web chat."`
	Checks     []ChannelProbe `json:"checks" nullable:"false" doc:"One that depends on a failed one is left out."`
}

// ChannelProbe is the answer to one question.
type ChannelProbe struct {
	Name   string `json:"name" enum:"token,number,waba,subscription,account"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail" doc:"What was found, or what to do."`
	Found  string `json:"found,omitempty" doc:"The number, apps or account that Meta named, in no language."`
}

type checkRequest struct {
	Name   string `path:"name"`
	origin string
}

// Resolve notes the address at which the caller reached this server.
func (r *checkRequest) Resolve(ctx huma.Context) []error {
	r.origin = "http://" + ctx.Host()
	if ctx.TLS() != nil || ctx.Header("X-Forwarded-Proto") == "https" {
		r.origin = "https://" + ctx.Host()
	}
	return nil
}

func (h Channels) check(ctx context.Context, r *checkRequest) (ChannelCheck, error) {
	stored, err := h.Store.Resource(ctx, resource.Ref{Kind: resource.KindChannel, Name: r.Name})
	if errors.Is(err, store.ErrNotFound) {
		return ChannelCheck{}, huma.Error404NotFound(fmt.Sprintf("there is no channel %q", r.Name))
	} else if err != nil {
		return ChannelCheck{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	channel := stored.Resource.(*resource.Channel)
	result := ChannelCheck{Checks: h.Read.Probe(ctx, channel)}
	if channel.Type != resource.ChannelWebchat {
		result.WebhookURL = strings.TrimSuffix(cmp.Or(h.PublicURL, r.origin), "/") + "/webhooks/" + channel.Type
	}
	result.OK = !slices.ContainsFunc(result.Checks, func(p ChannelProbe) bool { return !p.OK })
	return result, nil
}
