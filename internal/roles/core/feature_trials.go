package core

import "github.com/flowai/flowai/internal/roles/core/trials"

func (c Core) trials() feature {
	return feature{routes: trials.Trials{Store: c.Store, Catalog: c.Catalog, Models: c.AI.Models, Toolbox: c.AI.Toolbox, Now: c.Now}.Register}
}
