// Package imports brings bots over from other products' exports.
package imports

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/formats"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Store holds resources and drafts.
type Store interface {
	Resources(ctx context.Context) ([]store.Stored, error)
	Flows(ctx context.Context, afterName string, limit int) ([]store.FlowSummary, error)
	Import(ctx context.Context, documents []resource.Document, drafts []store.FlowDraft) error
}

// Imports serves the routes.
type Imports struct {
	Store Store
	Bus   interface {
		Announce(ctx context.Context, topic string) error
	}
}

// Register adds the routes. They are under /resources, as they make Tools too.
func (h Imports) Register(api rest.API) {
	const maxBody = importer.MaxBytes/3*4 + 1<<20 // in base64
	rest.Handle(api, rest.Route{
		ID: "previewImport", Method: http.MethodPost, Path: "/resources/import-preview", Summary: "See what exports of Blip or Typebot would become, and store nothing",
		MaxBody: maxBody, Timeout: time.Minute, Unaudited: true,
	}, h.preview)
	rest.Handle(api, rest.Route{
		ID: "importFlows", Method: http.MethodPost, Path: "/resources/import", Summary: "Import exports of Blip or Typebot, under names that are free",
		MaxBody: maxBody, Timeout: time.Minute,
	}, h.run)
}

// ExportedFile is another product's export.
type ExportedFile struct {
	Name string `json:"name" minLength:"1" maxLength:"255"`
	Data []byte `json:"data"`
}

type importRequest struct {
	Body struct {
		Files  []ExportedFile    `json:"files" minItems:"1" nullable:"false"`
		Values map[string]string `json:"values,omitempty" doc:"What an earlier answer wanted, by name."`
	}
}

// What becomes of a resource.
const (
	drafted = "draft"
	created = "created"
	kept    = "kept"
)

// ImportedResource is one that an import makes or uses.
type ImportedResource struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Fate   string `json:"fate" enum:"draft,created,kept" doc:"A flow is a draft, unless another leads to it. A queue that exists is kept as it is."`
	File   string `json:"file,omitempty"`
	Format string `json:"format,omitempty"`
	Blocks int    `json:"blocks,omitempty"`
}

type (
	// ImportFinding is something that did not carry over as it was.
	ImportFinding importer.Finding
	// WantedValue is one that an export names but does not hold.
	WantedValue importer.Wanted
)

// ImportReport holds no credential.
type ImportReport struct {
	Resources []ImportedResource `json:"resources" nullable:"false"`
	Findings  []ImportFinding    `json:"findings" nullable:"false"`
	Wanted    []WantedValue      `json:"wanted" nullable:"false"`
}

type plan struct {
	report    ImportReport
	documents []resource.Document
	drafts    []store.FlowDraft
}

func (h Imports) preview(ctx context.Context, r *importRequest) (ImportReport, error) {
	p, err := h.plan(ctx, r)
	return p.report, err
}

func (h Imports) run(ctx context.Context, r *importRequest) (ImportReport, error) {
	p, err := h.plan(ctx, r)
	if err == nil {
		err = h.Store.Import(ctx, p.documents, p.drafts)
	}
	if errors.Is(err, store.ErrStaleResource) || errors.Is(err, store.ErrStaleDraft) {
		return ImportReport{}, rest.Refuse(http.StatusConflict, "import-overtaken", "one of the names was taken meanwhile, and nothing was imported; try again")
	} else if err != nil {
		return ImportReport{}, err
	}
	_ = h.Bus.Announce(ctx, catalog.Topic) // without it, processes notice within seconds
	return p.report, nil
}

func (h Imports) plan(ctx context.Context, r *importRequest) (p plan, err error) {
	taken, err := h.taken(ctx)
	if err != nil {
		return p, err
	}
	var files []importer.File
	for _, f := range r.Body.Files {
		files = append(files, importer.File(f))
	}
	result, err := formats.Import(files, importer.Options{Values: r.Body.Values, Taken: func(ref resource.Ref) bool { return taken[ref] }})
	if err != nil {
		return p, rest.Refuse(http.StatusUnprocessableEntity, "not-importable", err.Error())
	}
	p.report = ImportReport{Findings: []ImportFinding{}, Wanted: []WantedValue{}}
	for _, f := range result.Findings {
		p.report.Findings = append(p.report.Findings, ImportFinding(f))
	}
	for _, w := range result.Wanted {
		p.report.Wanted = append(p.report.Wanted, WantedValue(w))
	}
	origins := map[string]importer.Origin{}
	for _, o := range result.Origins {
		origins[o.Flow] = o
	}
	needed := flowsLedTo(result.Resources)
	for _, one := range result.Resources {
		row := ImportedResource{Kind: one.Ref().Kind, Name: one.Ref().Name, Fate: created}
		f, isFlow := one.(*resource.Flow)
		if isFlow {
			row.File, row.Format, row.Blocks = origins[f.Name].File, origins[f.Name].Format, len(f.Blocks)
		}
		switch {
		case taken[one.Ref()]:
			row.Fate = kept
		case isFlow && !needed[f.Name]:
			spec, err := json.Marshal(f.Definition)
			if err != nil {
				return p, err
			}
			row.Fate, p.drafts = drafted, append(p.drafts, store.FlowDraft{Name: f.Name, Spec: string(spec), SavedBy: rest.CallerOf(ctx).Name})
		default:
			p.documents = append(p.documents, resource.Document{Resource: one})
		}
		p.report.Resources = append(p.report.Resources, row)
	}
	return p, nil
}

func (h Imports) taken(ctx context.Context) (map[resource.Ref]bool, error) {
	stored, err := h.Store.Resources(ctx)
	if err != nil {
		return nil, err
	}
	flows, err := h.Store.Flows(ctx, "", math.MaxInt32)
	taken := map[resource.Ref]bool{}
	for _, s := range stored {
		taken[s.Ref()] = true
	}
	for _, f := range flows {
		taken[resource.Ref{Kind: resource.KindFlow, Name: f.Name}] = true
	}
	return taken, err
}

// flowsLedTo are published at once, since a flow that leads to a mere draft could not be.
func flowsLedTo(all []resource.Resource) map[string]bool {
	names := map[string]bool{}
	for _, one := range all {
		f, isFlow := one.(*resource.Flow)
		if !isFlow {
			continue
		}
		compiled, _ := flow.Compile(f.Definition) // an import gives none with problems
		for _, use := range compiled.Uses() {
			if use.Kind == resource.KindFlow && use.Name != f.Name {
				names[use.Name] = true
			}
		}
	}
	return names
}
