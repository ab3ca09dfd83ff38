package notices

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// Register adds the routes.
func (s Notices) Register(api rest.API) {
	route := func(id, method, path, summary string) rest.Route {
		return rest.Route{ID: id, Method: method, Path: path, Summary: summary, Role: store.RoleSupervisor}
	}
	send := route("send-notice", http.MethodPost, "/notices", "Send one template to one person")
	send.Status, send.Unaudited = http.StatusAccepted, true
	rest.Handle(api, send, s.create)
	rest.Handle(api, route("list-notices", http.MethodGet, "/notices", "List notices, newest first"), s.list)
	rest.Handle(api, route("get-notice", http.MethodGet, "/notices/{id}", "Read a notice"), s.get)
	rest.Handle(api, route("retry-notices", http.MethodPost, "/notices/retry", "Send failed or unanswered notices again"), s.retry)
}

type noticePath struct {
	ID string `path:"id"`
}

func (s Notices) get(ctx context.Context, path *noticePath) (Notice, error) {
	row, err := s.Store.Notice(ctx, path.ID)
	return Present(row), err
}

type listNoticesRequest struct {
	rest.Paging
	Status    []string `query:"status" enum:"queued,sent,delivered,read,answered,unanswered,failed" doc:"One or more, with commas."`
	Channel   string   `query:"channel"`
	Reference string   `query:"reference"`
}

func (s Notices) list(ctx context.Context, r *listNoticesRequest) (rest.Page[Notice], error) {
	if slices.Contains(r.Status, store.NoticeQueued) {
		r.Status = append(r.Status, store.NoticePending)
	}
	return rest.List(r.Paging, func(after store.NoticePosition, limit int) ([]store.Notice, error) {
		return s.Store.Notices(ctx, store.NoticeFilter{Statuses: r.Status, Channel: r.Channel, Reference: r.Reference}, after, limit)
	}, func(n store.Notice) (Notice, store.NoticePosition) {
		return Present(n), store.NoticePosition{At: n.CreatedAt, ID: n.ID}
	})
}

type retryNoticesRequest struct {
	Body struct {
		IDs       []string  `json:"ids,omitempty" maxItems:"500" doc:"Those of other statuses are left alone."`
		Status    string    `json:"status,omitempty" enum:"failed,unanswered" doc:"Without ids, every notice of this status."`
		Channel   string    `json:"channel,omitempty"`
		ExpiresAt time.Time `json:"expiresAt,omitzero" required:"false" doc:"By default, in 30 days."`
	}
}

// NoticesRetried is the result of a retry.
type NoticesRetried struct { //nolint:revive // the name of a schema of the whole API
	Retried int64 `json:"retried"`
}

func (s Notices) retry(ctx context.Context, r *retryNoticesRequest) (done NoticesRetried, err error) {
	if r.Body.Status == "" && (len(r.Body.IDs) == 0 || slices.Contains(r.Body.IDs, "")) {
		return done, rest.Invalid("give the notices' ids, or a status")
	}
	expiresAt, err := s.expiry(r.Body.ExpiresAt)
	if err == nil {
		done.Retried, err = s.Store.RetryNotices(ctx, store.NoticeFilter{IDs: r.Body.IDs, Statuses: []string{r.Body.Status}, Channel: r.Body.Channel}, expiresAt)
	}
	return done, err
}
