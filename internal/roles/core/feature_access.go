package core

import (
	"github.com/flowai/flowai/internal/roles/core/apikeys"
	"github.com/flowai/flowai/internal/roles/core/audit"
	"github.com/flowai/flowai/internal/roles/core/auth"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/roles/core/users"
)

func (c Core) access(gate *auth.Auth) feature {
	return feature{background: gate.Prune, routes: func(api rest.API) {
		gate.Register(api)
		users.Users{Store: c.Store, Consoles: gate, Passwords: gate.Passwords}.Register(api)
		apikeys.Keys{Store: c.Store, Queues: c.Catalog, Sockets: gate}.Register(api)
		audit.Register(api, c.Store)
	}}
}
