package core

import (
	"context"

	"github.com/flowai/flowai/internal/roles/core/files"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

func (c Core) files() feature {
	return feature{
		routes:     func(api rest.API) { files.Register(api, c.Files, c.Store, c.Log) },
		background: func(ctx context.Context) { c.Files.Sweep(ctx, c.Log) },
	}
}
