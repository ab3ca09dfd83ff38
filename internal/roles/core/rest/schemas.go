package rest

import (
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// A list is empty or absent, never null. Huma takes this setting only as a global.
func init() { huma.DefaultArrayNullable = false }

// schemaNames gives a type its own name or, if another package's type has that, its
// package's name before it. Huma would panic. Its keys are the names that are taken.
type schemaNames map[string]reflect.Type

func (taken schemaNames) of(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t.Name() == "" {
		return name
	}
	for pkg := path.Base(t.PkgPath()); taken[name] != nil && taken[name] != t; {
		name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
	taken[name] = t
	return name
}
