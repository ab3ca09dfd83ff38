package resource_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func TestParseFlow(t *testing.T) {
	const blocks = `"start": "a", "blocks": {"a": {"actions": [{"send": "Hi"}]}}`
	for _, c := range []struct {
		spec, want string
		readable   bool
	}{
		{`{` + blocks + `}`, "", true},
		{`{"kind": "Flow", "name": "draft", ` + blocks + `}`, "", true},
		{`{"start": "a", "blocks": {"a": {"next": "b"}}}`, "blocks/a/next: there is no block", true},
		{`{"start": "a", "blocks": {"a": {"nxt": "a"}}}`, `blocks/a: unknown field "nxt"`, false},
		{`{"name": "other", ` + blocks + `}`, `name: must be "draft"`, false},
		{`{"kind": "Tool", ` + blocks + `}`, "kind: must be Flow", false},
		{"{\n,", ": line 2: ", false},
		{`null`, ": a flow is a JSON object", false},
	} {
		f, problems := resource.ParseFlow("draft", []byte(c.spec))
		var got string
		for _, p := range problems {
			got += strings.Join(p.Path, "/") + ": " + p.Message
		}
		if (f != nil) != c.readable || !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %v, %q; want %q", c.spec, f, got, c.want)
		}
	}
}
