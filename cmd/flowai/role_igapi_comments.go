package main

import "github.com/flowai/flowai/internal/roles/igapi/account"

func (w *wiring) igComments(*account.Client) {}
