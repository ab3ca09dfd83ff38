package main

import (
	"context"

	"github.com/flowai/flowai/internal/media"
)

func (w *wiring) media(context.Context) error {
	w.files = &media.Files{}
	return nil
}
