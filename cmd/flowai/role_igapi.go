package main

import "context"

func (w *wiring) igAPI(context.Context) error { return nil }
