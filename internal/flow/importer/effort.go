package importer

import (
	"math/big"
	"reflect"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"

	"github.com/flowai/flowai/internal/flow/script"
)

// TooIntricate says that compiling the body of a function would take far longer
// than its size warrants. The compiler's time is quadratic in nesting, and it
// works out constants: 1 && 1 && … in exponential time, and 10n ** 100000000n in full.
func TooIntricate(body string) bool {
	if len(body) > script.MaxSourceBytes {
		return false // it is refused unread
	}
	tree, err := parser.ParseFile(nil, "", "(async function(){"+body+"\n})()", 0, parser.WithDisableSourceMaps)
	if err != nil {
		return false
	}
	const base, perByte = 10_000, 200
	e := effort{left: base + perByte*len(body)}
	e.spend(reflect.ValueOf(tree.Body), nesting{repeats: 1})
	return e.left < 0
}

type effort struct{ left int }

// nesting is what stands around a part of a script.
type nesting struct {
	depth, repeats int
	// inPower says that it is an operand of a constant ** or <<.
	inPower bool
}

// spend walks by reflection, as the parser's package has no visitor.
func (e *effort) spend(part reflect.Value, at nesting) {
	if e.left < 0 {
		return
	}
	switch part.Kind() {
	case reflect.Interface:
		e.spend(part.Elem(), at)
	case reflect.Pointer:
		if !part.IsNil() {
			e.spend(part.Elem(), e.enter(part.Interface(), at))
		}
	case reflect.Slice:
		for i := range part.Len() {
			e.spend(part.Index(i), at)
		}
	case reflect.Struct:
		for i := range part.NumField() {
			// A function lists its declarations a second time.
			if field := part.Type().Field(i); field.IsExported() && field.Name != "DeclarationList" {
				e.spend(part.Field(i), at)
			}
		}
	default:
	}
}

func (e *effort) enter(node any, at nesting) nesting {
	at.depth++
	e.left -= at.depth * at.repeats
	switch node := node.(type) {
	case *big.Int:
		if at.inPower {
			e.left = -1
		}
	case *ast.BinaryExpression:
		switch node.Operator {
		case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
			if startsWithConstant(node) {
				at.repeats *= 3
			}
		case token.EXPONENT, token.SHIFT_LEFT:
			at.inPower = at.inPower || startsWithConstant(node.Left) && startsWithConstant(node.Right)
		default:
		}
	}
	return at
}

func startsWithConstant(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.BinaryExpression:
		isComparison := e.Comparison && !startsWithConstant(e.Right)
		return !isComparison && startsWithConstant(e.Left)
	case *ast.UnaryExpression:
		return startsWithConstant(e.Operand)
	case *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	}
	return false
}
