package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

func decodeResult(text string) (any, error) {
	if len(text) > MaxResultBytes {
		return nil, fmt.Errorf("the script's result takes more than %d bytes", MaxResultBytes)
	}
	var value any
	if json.Unmarshal([]byte(text), &value) != nil {
		return nil, errors.New("the script's result nests too deep")
	}
	return withIntegers(value), nil
}

// settled gives a promise's value. With no I/O, one that is still pending always will be.
func settled(result goja.Value) (goja.Value, error) {
	if result.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return result, nil
	}
	promise, _ := result.Export().(*goja.Promise)
	if promise.State() != goja.PromiseStateFulfilled {
		return nil, errors.New("the script's promise was rejected, or never settled")
	}
	return promise.Result(), nil
}

func withIntegers(value any) any {
	switch v := value.(type) {
	case float64:
		if v == math.Trunc(v) && math.Abs(v) <= 1<<53 {
			return int(v)
		}
	case []any:
		for i, item := range v {
			v[i] = withIntegers(item)
		}
	case map[string]any:
		for name, item := range v {
			v[name] = withIntegers(item)
		}
	}
	return value
}

func syntaxError(err error) error {
	var list parser.ErrorList
	if errors.As(err, &list) && len(list) > 0 {
		return fmt.Errorf("line %d of the script: %s", list[0].File.Position(list[0].Offset).Line, list[0].Message)
	}
	return err
}

// runError gives an exception's kind and line, but not its message.
func runError(vm *goja.Runtime, err error) error {
	var overflow *goja.StackOverflowError
	if errors.As(err, &overflow) {
		return fmt.Errorf("the script's calls nest more than %d deep", MaxCallDepth)
	}
	var thrown *goja.Exception
	if !errors.As(err, &thrown) {
		return errors.New("the script was stopped")
	}
	kind := "an error"
	if object, ok := thrown.Value().(*goja.Object); ok {
		var name string
		// Reading the name may run a getter, which may throw in turn.
		_ = vm.Try(func() { name = fmt.Sprint(object.Get("name")) })
		if slices.Contains([]string{"TypeError", "ReferenceError", "RangeError", "SyntaxError", "URIError"}, name) {
			kind = "a " + name
		}
	}
	for _, frame := range thrown.Stack() {
		if frame.SrcName() == sourceName {
			return fmt.Errorf("the script threw %s on its line %d", kind, frame.Position().Line)
		}
	}
	return fmt.Errorf("the script threw %s", kind)
}
