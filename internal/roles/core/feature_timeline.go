package core

import "github.com/flowai/flowai/internal/roles/core/timeline"

func (c Core) timeline() feature {
	return feature{routes: timeline.Timelines{Store: c.Store, Unhandled: c.Bus.Unhandled, Retention: c.Retention, Now: c.Now}.Register}
}
