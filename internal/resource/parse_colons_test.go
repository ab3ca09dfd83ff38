package resource_test

import (
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func TestAColonWithNoSpaceAfterItIsText(t *testing.T) {
	for written, want := range map[string]string{
		`{a: [08:00-12:00, 13:00 - 18:00, read:all, 9:30]}`: `{"a":["08:00-12:00","13:00 - 18:00","read:all","9:30"]}`,
		`{a: [b: 1, {c: 08:00}, "d":2]}`:                    `{"a":[{"b":1},{"c":"08:00"},{"d":2}]}`,
	} {
		docs := mustLoad(t, "a.yaml", "kind: Tool\nname: t\nurl: https://a.example\nsample: "+written)
		if got := string(docs[0].Resource.(*resource.Tool).Sample); got != want {
			t.Errorf("%s: got %s", written, got)
		}
	}
}
