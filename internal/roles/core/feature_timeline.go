package core

import "github.com/flowai/flowai/internal/roles/core/why"

func (c Core) timeline() feature {
	return feature{routes: why.Timelines{Store: c.Store, Unhandled: c.Bus.Unhandled, Retention: c.Retention, Now: c.Now}.Register}
}
