package typebot

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
)

// translator turns the plainest JavaScript into an expression that means the same.
type translator struct {
	c     *converter
	names map[string]string // Typebot's, by identifier
}

func (t translator) translate(e ast.Expression) (value, bool) {
	const longest = 400
	v, ok := t.value(e)
	switch literal := e.(type) {
	case *ast.BooleanLiteral:
		return quoted(literal.Literal), true
	case *ast.NullLiteral:
		return null(), true
	case *ast.ArrayLiteral:
		items, ok := t.all(literal.Value, func(v value) bool { return v.kind == text && v.certain })
		return value{code: "[" + strings.Join(items, ", ") + "]", kind: list, certain: true}, ok && len(items) <= longest/4
	}
	return v, ok && len(v.code) <= longest
}

func (t translator) all(written []ast.Expression, fits func(value) bool) (codes []string, ok bool) {
	for _, e := range written {
		v, ok := t.value(e)
		if !ok || !fits(v) {
			return nil, false
		}
		if v.kind.within(number) {
			v = v.or("0")
		}
		codes = append(codes, v.code)
	}
	return codes, true
}

func (t translator) value(e ast.Expression) (value, bool) {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		if float, is := e.Value.(float64); is {
			return plainNumber(strconv.FormatFloat(float, 'f', -1, 64))
		}
		return plainNumber(e.Literal)
	case *ast.StringLiteral:
		return quoted(e.Value.String()), true
	case *ast.Identifier:
		if theirs, is := t.names[e.Name.String()]; is {
			return t.c.named(theirs), true
		}
	case *ast.BinaryExpression:
		return t.operation(e)
	case *ast.DotExpression:
		if of, ok := t.value(e.Left); ok && of.kind == list && e.Identifier.Name == "length" {
			return call(number, "len", of.items().code).sure(), true
		}
	case *ast.CallExpression:
		if method, is := e.Callee.(*ast.DotExpression); is {
			return t.method(method.Left, method.Identifier.Name.String(), e.ArgumentList)
		}
	}
	return value{}, false
}

func isNumeric(v value) bool { return v.kind.within(number) }

func (t translator) operation(e *ast.BinaryExpression) (value, bool) {
	left, leftOK := t.value(e.Left)
	right, rightOK := t.value(e.Right)
	operator := e.Operator.String()
	divisor, _ := scalar(right.code).number()
	// A variable that holds text may reach JavaScript as a number, which + would add.
	isText := func(v value) bool { return v.kind == text && v.certain }
	switch {
	case !leftOK || !rightOK || len(left.code)+len(right.code) > 1000:
	case isNumeric(left) && isNumeric(right) && (slices.Contains([]string{"+", "-", "*"}, operator) || operator == "/" && divisor != 0):
		return value{code: left.or("0").operand() + " " + operator + " " + right.or("0").operand(), kind: number, compound: true, certain: true}, true
	case operator == "+" && (isText(left) || isText(right)) && (left.kind | right.kind).within(text|number):
		left.compound = left.compound && !isText(left)
		return joined([]value{left, right}), true
	}
	return value{}, false
}

func (t translator) method(owner ast.Expression, name string, arguments []ast.Expression) (value, bool) {
	if object, is := owner.(*ast.Identifier); is && object.Name == "Math" {
		codes, ok := t.all(arguments, isNumeric)
		known := len(codes) == 1 && slices.Contains([]string{"abs", "ceil", "floor", "round"}, name) || len(codes) > 1 && (name == "min" || name == "max")
		return call(number, name, codes...).sure(), ok && known
	}
	function := map[string]string{"trim": "trim", "toUpperCase": "upper", "toLowerCase": "lower"}[name]
	of, ok := t.value(owner)
	return call(text, function, of.shown().code).sure(), ok && function != "" && of.kind.within(text) && len(arguments) == 0
}
