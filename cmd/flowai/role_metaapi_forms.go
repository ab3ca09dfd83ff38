package main

import (
	"time"

	"github.com/flowai/flowai/internal/form"
	"github.com/flowai/flowai/internal/roles/metaapi/forms"
)

func (w *wiring) formEndpoints() {
	endpoints := &forms.Endpoints{
		Catalog: w.resources, Keys: w.store, Seal: w.store.Seal, Publish: w.bus.Publish, Log: w.log, Now: time.Now,
		Caller: form.Caller{Find: w.resources.Tool, Run: w.tools.Run, Now: time.Now},
	}
	w.Routes = append(w.Routes, endpoints.Routes)
}
