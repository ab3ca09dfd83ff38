package main

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/igapi"
	"github.com/flowai/flowai/internal/roles/igapi/account"
)

func (w *wiring) igAPI(context.Context) error {
	client := &account.Client{Instagram: meta.NewGraph(w.config.InstagramGraphURL), Facebook: w.graph, Vault: w.store}
	gateway := &igapi.Gateway{
		Bus: w.bus, Channels: w.resources, Client: client, Names: &igapi.Names{Client: client, Contacts: w.store, Log: w.log, Now: time.Now},
		Files: w.files, Herald: w.resources.Webhooks, PublicURL: w.config.PublicURL, ResendAfter: w.config.ResendAfter, Log: w.log, Now: time.Now,
	}
	refresher := &account.Refresher{Client: client, Channels: w.resources.Channels, Publish: w.bus.Publish, Log: w.log, Now: time.Now}
	w.Workers, w.Routes, w.Background = append(w.Workers, gateway.Workers()...), append(w.Routes, gateway.Routes), append(w.Background, refresher.Run)
	w.igComments(client)
	return nil
}
