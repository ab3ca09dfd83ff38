package core

import (
	"github.com/flowai/flowai/internal/roles/core/tools"
	"github.com/flowai/flowai/internal/tool"
)

func (c Core) tools() feature {
	return feature{routes: tools.Tools{Store: c.Store, Options: tool.Options{Allow: c.OutboundAllow, Now: c.Now}}.Register}
}
