package main

import (
	"context"
	"time"

	"github.com/flowai/flowai/internal/agenttools"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/inference"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/agent"
	"github.com/flowai/flowai/internal/roles/core"
	"github.com/flowai/flowai/internal/roles/core/ai"
)

// ai gives models and tools to the roles that run agents: core does in its playground.
func (w *wiring) ai() {
	if !w.runs(topology.RoleAgent, topology.RoleCore) {
		return
	}
	c := w.config.LLM
	w.models = inference.New(inference.Options{
		Default:    resource.Provider{BaseURL: c.BaseURL, APIKey: resource.NewSecret(c.APIKey), API: c.API, TranscriptionModel: c.TranscriptionModel},
		DailyLimit: llm.Dollars(c.DailyLimit), Allow: w.config.ToolAllow, Catalog: w.resources, Bus: w.bus, Files: w.files, Log: w.log, Now: time.Now,
	})
	w.toolbox = agenttools.New(agenttools.Options{Catalog: w.resources, Runner: w.tools, Passages: w.store, Allow: w.config.ToolAllow, Now: time.Now})
	// Not among the server's closers, which run while turns are still draining.
	w.closers = append(w.closers, func() error {
		w.toolbox.Close()
		w.models.Close()
		return nil
	})
}

func (w *wiring) agent(context.Context) error {
	w.Workers = append(w.Workers, agent.Agent{
		Catalog: w.resources, Store: w.store, Models: w.models, Toolbox: w.toolbox, Bus: w.bus, Log: w.log, Now: time.Now,
	}.Workers()...)
	return nil
}

func (w *wiring) coreAI() core.AI {
	c := w.config.LLM
	settings := ai.Settings{Model: c.Model, HasProvider: c.BaseURL != "", DailyLimit: c.DailyLimit}
	return core.AI{Settings: settings, Models: w.models, Toolbox: w.toolbox, Summaries: c.Summaries}
}
