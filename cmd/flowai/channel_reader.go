package main

import (
	"context"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/roles/igapi/account"
)

// channelReader lets core ask Meta with the token that a channel's gateway would use, which on Instagram may be a refreshed one.
func (w *wiring) channelReader() channels.Reader {
	instagram := meta.NewGraph(w.config.InstagramGraphURL)
	return func(ctx context.Context, channel *resource.Channel, path string, answer any) error {
		// A new client remembers no older token.
		return (&account.Client{Instagram: instagram, Facebook: w.graph, Vault: w.store}).Get(ctx, channel, path, answer)
	}
}
