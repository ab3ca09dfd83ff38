package main

import (
	"context"

	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/roles/igapi/account"
)

// channelReader asks Meta with the token that a channel's gateway would use, which on Instagram may be a refreshed one.
func channelReader(cfg config.Config, facebook *meta.Graph, vault account.Vault) channels.Reader {
	instagram := meta.NewGraph(cfg.InstagramGraphURL)
	return func(ctx context.Context, channel *resource.Channel, path string, answer any) error {
		// A new client remembers no older token.
		return (&account.Client{Instagram: instagram, Facebook: facebook, Vault: vault}).Get(ctx, channel, path, answer)
	}
}
