package main

import (
	"cmp"
	"net/http"

	simulated "github.com/flowai/flowai/internal/sandbox/llm"
)

// modelPrefix is the path under which the sandbox's listener is a model provider.
const modelPrefix = "/llm"

// simulateModel serves a model beside Meta, as the default provider, unless the settings name one.
func (p *process) simulateModel(sandboxURL string, meta http.Handler) http.Handler {
	settings := &p.config.LLM
	if p.simulatesModel = settings.BaseURL == ""; !p.simulatesModel {
		return meta
	}
	settings.BaseURL, settings.Model = sandboxURL+modelPrefix+simulated.Prefix, cmp.Or(settings.Model, simulated.SimulatedModel)
	model := simulated.New(simulated.Options{Keep: 1}) // nobody reads its record
	model.OnRequest(simulated.Simulated)
	routes := http.NewServeMux()
	routes.Handle(modelPrefix+"/", http.StripPrefix(modelPrefix, model))
	routes.Handle("/", meta)
	return routes
}
