package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/media"
	"github.com/flowai/flowai/internal/media/download"
	"github.com/flowai/flowai/internal/store/blob"
)

// media gives files to the roles that handle them.
func (w *wiring) media(ctx context.Context) error {
	if !w.runs(topology.RoleMetaAPI, topology.RoleIGAPI, topology.RoleWebchat, topology.RoleAgent, topology.RoleCore) {
		return nil
	}
	blobs, err := w.blobs()
	if err != nil {
		return err
	}
	if w.files, err = media.New(ctx, w.store, blobs, time.Now); err != nil {
		return err
	}
	if w.runs(topology.RoleCore, topology.RoleIGAPI, topology.RoleWebchat) {
		w.Routes = append(w.Routes, w.files.Routes)
	}
	if w.runs(topology.RoleMetaAPI, topology.RoleIGAPI) {
		w.Workers = append(w.Workers, download.Downloader{
			Files: w.files, Channels: w.resources, Graph: w.graph, Log: w.log, Now: time.Now,
			Client: download.NewClient(w.config.MetaGraphURL, w.config.InstagramGraphURL),
		}.Worker())
	}
	return nil
}

func mediaFolder(cfg config.Config) string { return filepath.Join(cfg.DataDir, "media") }

func openBlobs(cfg config.Config) (blob.Store, error) {
	if cfg.MediaURL == "" {
		return blob.NewFolder(mediaFolder(cfg), time.Now), nil
	}
	bucket, err := blob.NewS3(cfg.MediaURL)
	if err != nil {
		return nil, fmt.Errorf("FLOWAI_MEDIA_URL: %w", err)
	}
	return bucket, nil
}

func (w *wiring) blobs() (blob.Store, error) {
	blobs, err := openBlobs(w.config)
	bucket, isBucket := blobs.(*blob.S3)
	if !isBucket {
		if err == nil && len(w.config.Roles) < len(roleNames()) {
			w.log.Warn("media is kept in a folder, which the processes with the other roles must share; on several machines, set FLOWAI_MEDIA_URL", zap.String("folder", mediaFolder(w.config)))
		}
		return blobs, err
	}
	// A bucket that is away must not keep a gateway from starting: text does not need it.
	w.Background = append(w.Background, func(ctx context.Context) {
		if err := bucket.Check(ctx); err != nil && ctx.Err() == nil {
			w.log.Error("cannot use the bucket for media, so files will wait; check FLOWAI_MEDIA_URL", zap.Error(err))
		}
	})
	return bucket, nil
}
