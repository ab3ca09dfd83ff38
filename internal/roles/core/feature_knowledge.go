package core

import (
	"github.com/flowai/flowai/internal/roles/core/knowledge"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

func (c Core) knowledge() feature {
	return feature{routes: func(api rest.API) { knowledge.Register(api, c.Store) }}
}
