package templates

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

type webhook struct {
	Field string
	At    int64
	News  news
}

func TestWebhooksInAnyOrderAndRepeatedLeaveTheSameTemplate(t *testing.T) {
	webhooks := []webhook{
		{event.TemplateStatus, 1, news{ID: "1", Event: "APPROVED", Category: "MARKETING"}},
		{event.TemplateStatus, 2, news{ID: "1", Event: "PENDING_DELETION"}},
		{event.TemplateStatus, 3, news{ID: "2", Event: "APPROVED", Category: "UTILITY"}},
		{event.TemplateQuality, 4, news{ID: "2", Quality: "RED"}},
		{event.TemplateStatus, 5, news{ID: "2", Event: "PAUSED", Reason: "SCAM", Category: "UTILITY"}},
		{event.TemplateStatus, 6, news{ID: "2", Event: "REINSTATED", Reason: "NONE", Category: "UTILITY"}},
		{event.TemplateCategory, 7, news{ID: "2", NewCategory: "UTILITY", CorrectCategory: "MARKETING"}},
		{event.TemplateCategory, 8, news{ID: "2", NewCategory: "MARKETING"}},
		{event.TemplateQuality, 9, news{ID: "2", Quality: "GREEN"}},
		{event.TemplateStatus, 10, news{ID: "2", Event: "LOCKED"}},
	}
	want := store.Template{ID: "2", Status: "APPROVED", Category: "MARKETING", Quality: "GREEN", StatusAt: 6, CategoryAt: 8, QualityAt: 9, SeenAt: 10}
	rapid.Check(t, func(t *rapid.T) {
		var got store.Template
		for _, w := range rapid.Permutation(slices.Concat(webhooks, webhooks)).Draw(t, "order") {
			got = w.News.apply(got, w.Field, w.At)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestALateApprovalDoesNotBringBackADeletedTemplate(t *testing.T) {
	deleted := news{ID: "1", Event: "DELETED"}.apply(store.Template{}, event.TemplateStatus, 5)
	if got := (news{ID: "1", Event: "APPROVED"}).apply(deleted, event.TemplateStatus, 5); !isDeleted(got) {
		t.Errorf("got %+v", got)
	}
}

func TestASyncDoesNotUndoWhatChangedWhileItRan(t *testing.T) {
	began := time.Unix(1000, 0)
	before, during := began.Add(-time.Second), began.Add(time.Second)
	stored := shelf{
		{Name: "paused"}: {ID: "1", Status: "PAUSED", UpdatedAt: during},
		{Name: "made"}:   {ID: "2", Status: "PENDING", UpdatedAt: during},
		{Name: "stale"}:  {ID: "3", Status: "PAUSED", Reason: "SCAM", StatusAt: 7, UpdatedAt: before},
		{Name: "gone"}:   {ID: "4", Status: "APPROVED", UpdatedAt: before},
	}
	removed := merge(stored, shelf{
		{Name: "paused"}: {ID: "1", Status: "APPROVED", Components: "[1]"}, {Name: "stale"}: {ID: "3", Status: "APPROVED"},
	}, began)
	want := shelf{
		{Name: "paused"}: {ID: "1", Status: "PAUSED", Components: "[1]", UpdatedAt: during},
		{Name: "made"}:   {ID: "2", Status: "PENDING", UpdatedAt: during},
		{Name: "stale"}:  {ID: "3", Status: "APPROVED", StatusAt: 7},
	}
	if diff := cmp.Diff(want, stored); diff != "" || removed != 1 {
		t.Error(removed, diff)
	}
}

func TestAFetchGivesEveryPageOrAnError(t *testing.T) {
	const promo = `{"id":"77","name":"promo","language":"pt_BR","status":"APPROVED","category":"MARKETING","components":[{"type":"BODY","text":"Oi {{1}}."}]}`
	const first = `{"data":[` + promo + `],"paging":{"next":"/elsewhere?after=b"}}`
	for name, c := range map[string]struct {
		pages map[string]string
		want  string
	}{
		"a minimal answer":     {map[string]string{"": `{"data":[` + promo + `],"paging":{"cursors":{}}}`}, "1 <nil>"},
		"no templates":         {map[string]string{"": `{"data":[]}`}, "0 <nil>"},
		"two pages":            {map[string]string{"": first, "b": `{"data":[{"id":78,"name":"promo","language":"en"},{"id":79,"name":"old","status":"PENDING_DELETION"}]}`}, "2 <nil>"},
		"a page that is wrong": {map[string]string{"": first, "b": `{}`}, "0 the answer from Meta has no list"},
		"pages in a circle":    {map[string]string{"": first, "b": first}, "0 the pages of templates"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/v26.0/9/message_templates" {
				_, _ = w.Write([]byte(c.pages[r.URL.Query().Get("after")]))
			}
		}))
		found, err := Templates{Graph: meta.NewGraph(server.URL), Now: time.Now}.fetch(t.Context(), &resource.Channel{WabaID: "9"}, "")
		if got := fmt.Sprint(len(found), err); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %s; want %s", name, got, c.want)
		}
		server.Close()
	}
}
