package main

import (
	"context"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/roles/webchat"
	"github.com/flowai/flowai/web"
)

func (w *wiring) webchat(ctx context.Context) error {
	key, err := w.store.SigningKey(ctx, "webchat")
	if err != nil {
		return fmt.Errorf("read the key that signs visitors' tokens: %w", err)
	}
	gateway := webchat.New(webchat.Options{
		Bus: w.bus, Channels: w.resources, Store: w.store, Files: w.files, Herald: w.resources.Webhooks,
		Key: key, Widget: web.Widget, PublicURL: w.config.PublicURL, Log: w.log, Now: time.Now,
	})
	w.Workers, w.Routes = append(w.Workers, gateway.Workers()...), append(w.Routes, gateway.Routes)
	w.Background, w.Closers = append(w.Background, gateway.Run), append(w.Closers, gateway.Close)
	return nil
}
