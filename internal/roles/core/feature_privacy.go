package core

import (
	"context"
	"sync"

	"github.com/flowai/flowai/internal/roles/core/privacy"
)

func (c Core) privacy(desk privacy.Desk) feature {
	p := privacy.Privacy{Store: c.Store, Bus: c.Bus, Desk: desk, Catalog: c.Catalog, Files: c.Files, Limits: c.Limits, Records: c.Retention, Log: c.Log, Now: c.Now}
	return feature{routes: p.Register, background: func(ctx context.Context) {
		var limits sync.WaitGroup
		limits.Go(func() { p.ApplyLimits(ctx) })
		p.FinishErasures(ctx)
		limits.Wait()
	}}
}
