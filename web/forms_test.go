package web_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/resource"
)

// The browser test builds this flow through the builder's forms. So a field that the
// flow language gains fails here until it is in the file, and there until it has a form.
func TestTheFormsFlowUsesEveryField(t *testing.T) {
	const file = "e2e/studio-forms.json"
	written, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	parsed, problems := resource.ParseFlow("everything", written)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	used := map[string]bool{}
	noteFields(reflect.ValueOf(parsed.Definition), used)
	// A position is the canvas's to set.
	delete(used, reflect.TypeFor[flow.Block]().Name()+".Position")
	for field, isUsed := range used {
		if !isUsed {
			t.Errorf("%s does not use %s: give that a form, and fill it in studio-forms.spec.ts", file, field)
		}
	}
}

// noteFields has, for each field of each struct that it meets, whether any has a value there.
func noteFields(v reflect.Value, used map[string]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		noteFields(v.Elem(), used)
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			noteFields(item, used)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Name() + "." + v.Type().Field(i).Name
			used[name] = used[name] || !v.Field(i).IsZero()
			noteFields(v.Field(i), used)
		}
	default:
	}
}
