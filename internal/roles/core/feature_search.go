package core

import (
	"github.com/flowai/flowai/internal/roles/core/contacts"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/search"
)

func (c Core) search() feature {
	s := search.Search{Store: c.Store, Log: c.Log}
	return feature{background: s.Run, routes: func(api rest.API) {
		s.Register(api)
		contacts.Register(api, c.Store, c.Now)
	}}
}
