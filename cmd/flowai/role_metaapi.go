package main

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/roles/metaapi"
)

func (w *wiring) metaAPI(context.Context) error {
	gateway := &metaapi.Gateway{
		Bus: w.bus, Channels: w.resources, Store: w.store, Files: w.files, Graph: w.graph, Herald: w.resources.Webhooks,
		ResendAfter: w.config.ResendAfter, Log: w.log, Now: time.Now,
	}
	w.Workers, w.Routes = append(w.Workers, gateway.Workers()...), append(w.Routes, gateway.Routes)
	w.formEndpoints()
	return nil
}
