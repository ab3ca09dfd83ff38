package main

import (
	"context"
	"path/filepath"
	"time"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/store/blob"
)

// media gives files to the roles that handle them.
func (w *wiring) media(ctx context.Context) (err error) {
	blobs := blob.NewFolder(filepath.Join(w.config.DataDir, "media"), time.Now)
	if w.files, err = media.New(ctx, w.store, blobs, time.Now); err != nil {
		return err
	}
	if w.runs(topology.RoleCore, topology.RoleIGAPI, topology.RoleWebchat) {
		w.Routes = append(w.Routes, w.files.Routes)
	}
	return nil
}
