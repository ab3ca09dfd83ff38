package core

import (
	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/roles/core/ai"
)

// AI is what the role needs to ask models.
type AI struct {
	ai.Settings
	Models    agentloop.Model
	Toolbox   agentloop.Toolbox
	Summaries bool
}

func (c Core) ai(desk ai.Desk) feature {
	a := ai.AI{Settings: c.AI.Settings, Store: c.Store, Catalog: c.Catalog, Models: c.AI.Models, Toolbox: c.AI.Toolbox, Desk: desk, Log: c.Log, Now: c.Now}
	return feature{routes: a.Register, workers: a.Workers()}
}
