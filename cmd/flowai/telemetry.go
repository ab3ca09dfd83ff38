package main

import (
	"runtime"

	"github.com/flowai/flowai/internal/server"
)

// private is what the process shows to its operator.
func (p *process) private() server.Private {
	if !p.config.Pprof {
		runtime.MemProfileRate = 0 // nobody could read the samples
	}
	return server.Private{Profiles: p.config.Pprof, Token: p.config.MetricsToken, PublicURL: p.config.PublicURL}
}
