package core

import "github.com/flowai/flowai/internal/roles/core/lists"

func (c Core) lists() feature {
	l := lists.New(c.Store, c.Log, c.Now)
	return feature{routes: l.Register, background: l.Run}
}
