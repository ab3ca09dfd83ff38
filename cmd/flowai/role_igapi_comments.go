package main

import (
	"time"

	"github.com/flowai/flowai/internal/roles/igapi/account"
	"github.com/flowai/flowai/internal/roles/igapi/comments"
)

func (w *wiring) igComments(client *account.Client) {
	w.Workers = append(w.Workers, comments.Comments{
		Catalog: w.resources, Store: w.store, Graph: client, ResendAfter: w.config.ResendAfter, Log: w.log, Now: time.Now,
	}.Worker())
}
