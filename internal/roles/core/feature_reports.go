package core

import "github.com/flowai/flowai/internal/roles/core/reports"

func (c Core) reports() feature {
	r := reports.Reports{Store: c.Store, Catalog: c.Catalog, Timezone: c.Timezone, Log: c.Log, Now: c.Now}
	return feature{routes: r.Register, background: r.Run}
}
