package main

import (
	"context"

	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/roles/igapi/account"
)

func (w *wiring) igAPI(context.Context) error {
	client := &account.Client{Instagram: meta.NewGraph(w.config.InstagramGraphURL), Facebook: w.graph, Vault: w.store}
	w.igComments(client)
	return nil
}
