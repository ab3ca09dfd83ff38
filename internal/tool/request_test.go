package tool

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/telemetry"
)

func TestValuesAreEscapedForWhereTheyLand(t *testing.T) {
	s := serve(t, statuses(200))
	order := s.define(t, `{"method": "POST", "url": "BASE/ação/{{ text }}/x?a={{text}}",
		"parameters": {"text": {"required": true}, "n": {"type": "integer", "default": 2}, "tags": {"type": "array"}, "unset": {}},
		"query": {"b": "<{{ text }}", "tag": "{{ tags }}", "unset": "{{ unset }}"},
		"headers": {"X-Note": "{{ text }}", "X-Unset": "{{ unset }}", "Authorization": "Bearer {{ secrets.key }}"},
		"body": {"n": "{{ n }}", "says": "{{ n }}: {{ text }}{{ unset }}", "tags": "{{ tags }}", "unset": "{{ unset }}", "fixed": [1.50, null, ""]}}`)
	const trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-00"
	got := localRunner(t).Run(telemetry.WithTraceparent(t.Context(), trace), order, Call{
		Arguments:      map[string]any{"text": "../?&=#\"\r\n{{secrets.key}}", "tags": []any{"x y", 1}},
		IdempotencyKey: "key-1",
	})
	wantError(t, got, "")
	r := wantRequests(t, s, 1)[0]
	const inQuery = "..%2F%3F%26%3D%23%22%0D%0A%7B%7Bsecrets.key%7D%7D"
	want := []string{
		"/a%C3%A7%C3%A3o/..%2F%3F&=%23%22%0D%0A%7B%7Bsecrets.key%7D%7D/x?a=" + inQuery + "&b=%3C" + inQuery + "&tag=x+y&tag=1",
		`{"fixed":[1.50,null,""],"n":2,"says":"2: ../?&=#\"\r\n{{secrets.key}}","tags":["x y",1]}`,
		`../?&=#"%0D%0A{{secrets.key}}`, "Bearer " + testSecret, "application/json", "key-1", trace,
	}
	sent := []string{r.uri, r.body}
	for _, name := range []string{"X-Note", "X-Unset", "Authorization", "Content-Type", "Idempotency-Key", "Traceparent"} {
		sent = append(sent, r.header[name]...)
	}
	if diff := cmp.Diff(want, sent); diff != "" {
		t.Error(diff)
	}
}

func TestAnArgumentCannotLeaveItsPathSegment(t *testing.T) {
	s := serve(t, statuses(200))
	remove := s.define(t, `{"method": "DELETE", "url": "BASE/orders/{{ id }}", "parameters": {"id": {"required": true}}}`)
	for _, id := range []string{"", ".", ".."} {
		wantError(t, localRunner(t).Run(t.Context(), remove, Call{Arguments: map[string]any{"id": id}}), `"id" is empty or only dots`)
	}
	wantRequests(t, s, 0)
}

func TestAFormIsURLEncoded(t *testing.T) {
	s := serve(t, statuses(204))
	post := s.define(t, `{"method": "POST", "url": "BASE", "parameters": {"name": {}}, "form": {"name": "{{ name }}", "v": "1"}}`)
	got := localRunner(t).Run(t.Context(), post, Call{Arguments: map[string]any{"name": "a&v=2"}})
	r := wantRequests(t, s, 1)[0]
	if r.body != "name=a%26v%3D2&v=1" || r.header.Get("Content-Type") != "application/x-www-form-urlencoded" || got.Body != nil {
		t.Errorf("sent %+v; got %+v", r, got)
	}
}
