package core

import (
	"github.com/flowai/flowai/internal/roles/core/channels"
	"github.com/flowai/flowai/internal/roles/core/resources"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

func (c Core) resources() feature {
	return feature{routes: func(api rest.API) {
		resources.Resources{Store: c.Store, Announce: c.Bus.Announce, Refresh: c.Catalog.Refresh, Log: c.Log}.Register(api)
		channels.Channels{Store: c.Store, Read: c.ReadAsChannel, PublicURL: c.PublicURL}.Register(api)
	}}
}
