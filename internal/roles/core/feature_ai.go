package core

import "github.com/flowai/flowai/internal/agentloop"

// AI is what the role needs to ask models.
type AI struct {
	Models  agentloop.Model
	Toolbox agentloop.Toolbox
	// Model is the default provider's, for what is no agent's work. It may be empty.
	Model     string
	Summaries bool
}
