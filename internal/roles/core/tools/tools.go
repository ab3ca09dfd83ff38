// Package tools lets the author of a tool try it, saved or not.
package tools

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/tool"
)

// Store holds the saved tools.
type Store interface {
	Resource(ctx context.Context, ref resource.Ref) (store.Stored, error)
}

// Tools is the feature.
type Tools struct {
	Store Store
	// Options are those of real calls.
	Options tool.Options
}

// Register adds the route.
func (h Tools) Register(api rest.API) {
	rest.Handle(api, rest.Route{
		ID: "tryTool", Method: http.MethodPost, Path: "/tools/trial", Summary: "Really call a tool, saved or not",
		MaxBody: resource.MaxFileBytes, Timeout: tool.MaxCallTime + 5*time.Second,
	}, func(ctx context.Context, r *struct{ Body ToolTrialRequest }) (ToolTrial, error) {
		return h.try(ctx, r.Body)
	})
}

// ToolTrialRequest is a tool as it is being written, and what to call it with.
type ToolTrialRequest struct {
	Name      string                     `json:"name,omitempty" doc:"The saved tool whose secrets stand in for those left out, while they go to the same addresses."`
	Spec      json.RawMessage            `json:"spec" doc:"As for PUT /resources/Tool/{name}."`
	Arguments map[string]json.RawMessage `json:"arguments,omitempty"`
}

// ToolTrial is how a call went, with secrets masked.
type ToolTrial struct {
	Method     string            `json:"method"`
	URL        string            `json:"url"`
	Headers    map[string]string `json:"headers"`
	Request    string            `json:"request" doc:"The first 4 KiB of the body."`
	Status     int               `json:"status" doc:"0 if no answer came."`
	Answer     string            `json:"answer" doc:"The whole body."`
	Error      string            `json:"error,omitempty"`
	Attempts   int               `json:"attempts"`
	DurationMS int64             `json:"durationMs"`
}

func (h Tools) try(ctx context.Context, r ToolTrialRequest) (ToolTrial, error) {
	document, err := resource.ParseSpec(resource.Ref{Kind: resource.KindTool, Name: cmp.Or(r.Name, "trial")}, r.Spec)
	if err != nil {
		return ToolTrial{}, rest.InvalidSpec(err)
	}
	draft := document.Resource.(*resource.Tool)
	saved, err := h.saved(ctx, r.Name)
	if err != nil {
		return ToolTrial{}, err
	}
	if err := borrowSecrets(draft, saved); err != nil {
		return ToolTrial{}, err
	}
	compiled, err := draft.Compile()
	if err != nil {
		return ToolTrial{}, err
	}
	arguments := map[string]any{}
	for name, value := range r.Arguments {
		if string(value) != "null" {
			arguments[name] = value
		}
	}
	if err := compiled.Check(arguments); err != nil {
		return ToolTrial{}, rest.Invalid(err.Error(), rest.Fault([]string{"arguments"}, err.Error()))
	}

	// With a runner of its own, a trial that fails cannot make customers' calls take the host for down.
	runner := tool.NewRunner(h.Options)
	defer runner.Close()
	t := runner.Try(ctx, compiled, tool.Call{Arguments: arguments, IdempotencyKey: rand.Text()})
	exchange := rest.ExchangeOf(ctx)
	exchange.Target, exchange.Detail = draft.Ref().String(), t.Method+" "+draft.URL
	return ToolTrial{
		Method: t.Method, URL: t.URL, Headers: t.Header, Request: t.Request,
		Status: t.Status, Answer: t.Answer, Error: t.Error, Attempts: t.Attempts, DurationMS: t.Duration.Milliseconds(),
	}, nil
}

// saved gives an empty tool if there is none of this name.
func (h Tools) saved(ctx context.Context, name string) (*resource.Tool, error) {
	stored, err := h.Store.Resource(ctx, resource.Ref{Kind: resource.KindTool, Name: name})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return &resource.Tool{}, nil
	case err != nil:
		return nil, err
	}
	return stored.Resource.(*resource.Tool), nil
}

// borrowSecrets gives the draft the saved value of each secret that it leaves out.
func borrowSecrets(draft, saved *resource.Tool) error {
	secrets := map[string]resource.Secret{}
	maps.Copy(secrets, draft.Secrets)
	var faults []error
	for _, name := range draft.SecretNames() {
		at := []string{"spec", "secrets", name}
		switch {
		case !secrets[name].IsZero():
		case saved.Secrets[name].IsZero():
			faults = append(faults, rest.Fault(at, "is required, as it has no saved value"))
		case draft.Diverts(name, saved.Definition):
			faults = append(faults, rest.Fault(at, "must be given again, as it was saved for another address"))
		default:
			secrets[name] = saved.Secrets[name]
		}
	}
	if len(faults) > 0 {
		return rest.Invalid("a secret is missing, so no call was made", faults...)
	}
	draft.Secrets = secrets
	return nil
}
