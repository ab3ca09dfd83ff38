// Package resources serves what a business configures, with the validation that files get.
package resources

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
)

// Store holds resources.
type Store interface {
	ResourcesOfKind(ctx context.Context, kind, afterName string, limit int) ([]store.Stored, error)
	Resource(ctx context.Context, ref resource.Ref) (store.Stored, error)
	PutResource(ctx context.Context, document resource.Document, replaces *int) (store.Stored, error)
	DeleteResource(ctx context.Context, ref resource.Ref) (store.Stored, error)
}

// Resources is the feature.
type Resources struct {
	Store Store
	// Announce tells other processes of a change, and Refresh this one.
	Announce func(ctx context.Context, topic string) error
	Refresh  func(ctx context.Context) error
	Log      *zap.Logger
}

// Register adds the routes.
func (h Resources) Register(api rest.API) {
	route := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: path, Summary: summary, Role: store.RoleSupervisor, MaxBody: resource.MaxFileBytes}
	}
	const one = "/resources/{kind}/{name}"
	rest.Handle(api, route("listResources", http.MethodGet, "/resources/{kind}", "List the resources of a kind, by name"), h.list)
	rest.Handle(api, route("getResource", http.MethodGet, one, "Read a resource"), h.get)
	rest.Handle(api, route("putResource", http.MethodPut, one, "Create or replace a resource"), h.put)
	rest.Handle(api, route("deleteResource", http.MethodDelete, one, "Delete a resource that nothing uses, and return it"), h.remove)
	rest.Handle(api, rest.Route{
		ID: "listCannedReplies", Method: http.MethodGet, Path: "/canned-replies", Summary: "List canned replies, by name", Role: store.RoleAttendant,
	}, h.cannedReplies)
}

// Resource is something that a business has configured.
type Resource struct {
	Kind       string          `json:"kind"`
	Name       string          `json:"name"`
	Version    int             `json:"version"`
	Spec       json.RawMessage `json:"spec" doc:"As in a file, without the kind and the secrets."`
	SecretsSet []string        `json:"secretsSet" nullable:"false" doc:"The secret fields that have a value."`
}

func present(stored store.Stored) (Resource, error) {
	spec, secrets, err := resource.Encode(stored.Resource)
	ref := stored.Ref()
	return Resource{ref.Kind, ref.Name, stored.Version, spec, append([]string{}, slices.Sorted(maps.Keys(secrets))...)}, err
}

// OfKind is the path of every route about resources.
type OfKind struct {
	Kind string `path:"kind" doc:"As in files, such as Queue. Only an admin may use any but CannedReply and Break."`
}

// admit refuses a kind that does not exist, or is not the caller's to manage.
func (p OfKind) admit(ctx context.Context) error {
	switch {
	case !slices.Contains(resource.Kinds(), p.Kind):
		return huma.Error404NotFound("there is no such kind: the kinds are " + strings.Join(resource.Kinds(), ", "))
	case p.Kind != resource.KindCannedReply && p.Kind != resource.KindBreak && !rest.CallerOf(ctx).AtLeast(store.RoleAdmin):
		return rest.Refuse(http.StatusForbidden, "forbidden", "only an admin may manage resources of kind "+p.Kind)
	}
	return nil
}

// Named is the path of a route about one resource.
type Named struct {
	OfKind
	Name string `path:"name"`
}

func (p Named) ref() resource.Ref { return resource.Ref{Kind: p.Kind, Name: p.Name} }

type listQuery struct {
	OfKind
	rest.Paging
}

func (h Resources) list(ctx context.Context, q *listQuery) (rest.Page[Resource], error) {
	if err := q.admit(ctx); err != nil {
		return rest.Page[Resource]{}, err
	}
	return rest.List(q.Paging, func(after string, limit int) ([]Resource, error) {
		rows, err := h.Store.ResourcesOfKind(ctx, q.Kind, after, limit)
		items := make([]Resource, len(rows))
		for i := 0; i < len(rows) && err == nil; i++ {
			items[i], err = present(rows[i])
		}
		return items, err
	}, func(item Resource) (Resource, string) { return item, item.Name })
}

func (h Resources) get(ctx context.Context, path *Named) (Resource, error) {
	if err := path.admit(ctx); err != nil {
		return Resource{}, err
	}
	stored, err := h.Store.Resource(ctx, path.ref())
	if err != nil {
		return Resource{}, explain(path.ref(), err)
	}
	return present(stored)
}

// ResourceChange is a resource's next version.
type ResourceChange struct {
	Spec    json.RawMessage `json:"spec" doc:"As in a file; the kind and the name may be left out. A secret that is left out keeps its value."`
	Version *int            `json:"version,omitempty" minimum:"0" doc:"The version that this replaces, or 0 if it must be new. Left out, it replaces any."`
}

type putRequest struct {
	Named
	Body ResourceChange
}

func (h Resources) put(ctx context.Context, r *putRequest) (Resource, error) {
	if err := r.admit(ctx); err != nil {
		return Resource{}, err
	}
	document, err := resource.ParseSpec(r.ref(), r.Body.Spec)
	if err != nil {
		return Resource{}, explain(r.ref(), err)
	}
	stored, err := h.Store.PutResource(ctx, document, r.Body.Version)
	if err != nil {
		return Resource{}, explain(r.ref(), err)
	}
	h.spread(ctx)
	return present(stored)
}

func (h Resources) remove(ctx context.Context, path *Named) (Resource, error) {
	if err := path.admit(ctx); err != nil {
		return Resource{}, err
	}
	old, err := h.Store.DeleteResource(ctx, path.ref())
	if err != nil {
		return Resource{}, explain(path.ref(), err)
	}
	h.spread(ctx)
	return present(old)
}

// spread may fail harmlessly: the change is stored, and every process also looks by itself.
func (h Resources) spread(ctx context.Context) {
	if err := errors.Join(h.Refresh(ctx), h.Announce(ctx, catalog.Topic)); err != nil {
		h.Log.Warn(fmt.Sprintf("a changed resource may take %s to reach every process", catalog.PollInterval), telemetry.IDs(ctx), zap.Error(err))
	}
}

// CannedReply is a text that attendants call up by its name.
type CannedReply struct {
	Name string `json:"name"`
	Text string `json:"text" doc:"{name} stands for the customer's first name, and {attendant} for the user's."`
}

func (h Resources) cannedReplies(ctx context.Context, paging *rest.Paging) (rest.Page[CannedReply], error) {
	return rest.List(*paging, func(after string, limit int) ([]store.Stored, error) {
		return h.Store.ResourcesOfKind(ctx, resource.KindCannedReply, after, limit)
	}, func(row store.Stored) (CannedReply, string) {
		reply := row.Resource.(*resource.CannedReply)
		return CannedReply{reply.Name, reply.Text}, reply.Name
	})
}
