package core

import "github.com/flowai/flowai/internal/roles/core/imports"

func (c Core) imports() feature {
	return feature{routes: imports.Imports{Store: c.Store, Bus: c.Bus}.Register}
}
