package main

import "context"

func (w *wiring) webchat(context.Context) error { return nil }
