package main

import (
	"context"
	"encoding/json"

	"github.com/flowai/flowai/configs"
	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/store"
)

// restoreTemplates gives the sandbox, which forgets them, the templates of earlier runs, and the demo its own.
func (p *process) restoreTemplates(ctx context.Context, resources *catalog.Catalog, meta *sandbox.Sandbox, isDemo bool) error {
	var demo []sandbox.RegisteredTemplate
	if isDemo {
		if err := json.Unmarshal(configs.DemoTemplates, &demo); err != nil {
			return err
		}
	}
	for _, number := range simulatedNumbers(resources) {
		err := p.store.ChangeTemplates(ctx, number.WabaID, "", func(stored map[store.TemplateKey]store.Template) {
			for _, t := range stored {
				if t.Status != store.TemplateDeleted && t.Components != "" {
					meta.RegisterTemplate(number.WabaID, sandbox.RegisteredTemplate{
						Name: t.Name, Language: t.Language, Status: t.Status, Category: t.Category, Components: json.RawMessage(t.Components),
					})
				}
			}
			for _, t := range demo {
				meta.RegisterTemplate(number.WabaID, t)
			}
			clear(stored)
			for _, t := range meta.RegisteredTemplates(number.WabaID) {
				row := store.Template{
					WabaID: number.WabaID, ID: t.ID, Name: t.Name, Language: t.Language, Status: t.Status, Category: t.Category, Components: string(t.Components),
				}
				stored[row.Key()] = row
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
