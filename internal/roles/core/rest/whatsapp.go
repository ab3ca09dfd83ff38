package rest

import (
	"context"
	"errors"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

// ChannelFinder finds a channel by name.
type ChannelFinder interface {
	Channel(ctx context.Context, name string) (*resource.Channel, error)
}

// WhatsAppPath is the path parameter of a route that only a WhatsApp channel has.
type WhatsAppPath struct {
	Channel string `path:"name" doc:"A WhatsApp channel."`
}

// Find returns the channel, or the error to answer with.
func (p WhatsAppPath) Find(ctx context.Context, channels ChannelFinder) (*resource.Channel, error) {
	channel, err := channels.Channel(ctx, p.Channel)
	switch {
	case errors.Is(err, catalog.ErrUnknown):
		return nil, huma.Error404NotFound(fmt.Sprintf("there is no channel %q", p.Channel))
	case err == nil && channel.Type != resource.ChannelWhatsApp:
		return nil, huma.Error422UnprocessableEntity(fmt.Sprintf("channel %q is of type %s, and this is only for WhatsApp", p.Channel, channel.Type))
	}
	return channel, err
}

// FromMeta is the answer to a request whose call to Meta failed.
func FromMeta(err error) error {
	refusal, refused := errors.AsType[*meta.Refusal](err)
	if !refused {
		return huma.Error502BadGateway(err.Error())
	}
	const invalidParameter = 100
	detail := fmt.Sprintf("Meta refused with error %d: %v", refusal.Code, refusal)
	if refusal.Code == invalidParameter {
		return huma.Error422UnprocessableEntity(detail)
	}
	return huma.Error502BadGateway(detail)
}
