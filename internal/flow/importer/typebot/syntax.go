package typebot

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/script"
)

type parsed struct {
	statements []ast.Statement
	ok         bool
	// intricate code may well be JavaScript, but is not compiled.
	intricate bool
}

func (c *converter) parse(body string) (statements []ast.Statement, ok bool) {
	p, known := c.bot.parsed[body]
	if !known {
		if p.intricate = importer.TooIntricate(body); !p.intricate {
			p.statements, p.ok = parse(body)
		}
		c.bot.parsed[body] = p
	}
	return p.statements, p.ok
}

// parse reads the body of a function.
func parse(body string) (statements []ast.Statement, ok bool) {
	if _, err := script.Compile(guarded(body, "null")); err != nil {
		return nil, false
	}
	tree, err := parser.ParseFile(nil, "", "async function f() {"+body+"\n}", 0, parser.WithDisableSourceMaps)
	if err != nil || len(tree.Body) != 1 {
		return nil, false
	}
	function, ok := tree.Body[0].(*ast.FunctionDeclaration)
	if !ok {
		return nil, false
	}
	return function.Function.Body.List, true
}

// onlyReturn gives the expression of a body that does nothing but return it.
func onlyReturn(statements []ast.Statement) ast.Expression {
	if len(statements) > 0 {
		if first, is := statements[0].(*ast.ReturnStatement); is && (len(statements) == 1 || isUndefined(first.Argument, nil)) {
			return first.Argument
		}
	}
	return nil
}

// isUndefined says that an expression is sure to throw for a name that nothing
// defines, as plain words do that happen to parse: Pending, ana.silva, a-b.
func isUndefined(e ast.Expression, names map[string]string) bool {
	undefined := func(all ...ast.Expression) bool {
		return slices.ContainsFunc(all, func(e ast.Expression) bool { return isUndefined(e, names) })
	}
	switch e := e.(type) {
	case *ast.Identifier:
		const globals = " Array BigInt Boolean Date Infinity Intl JSON Map Math NaN Number Object Promise RegExp Set String console " +
			"decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval isFinite isNaN parseFloat parseInt undefined unescape "
		_, isVariable := names[e.Name.String()]
		return !isVariable && !strings.Contains(globals, " "+e.Name.String()+" ")
	case *ast.BinaryExpression:
		return undefined(e.Left) || !slices.Contains([]string{"&&", "||", "??"}, e.Operator.String()) && undefined(e.Right)
	case *ast.DotExpression:
		return undefined(e.Left)
	case *ast.BracketExpression:
		return undefined(e.Left, e.Member)
	case *ast.CallExpression:
		return undefined(e.Callee) || undefined(e.ArgumentList...)
	case *ast.SequenceExpression:
		return undefined(e.Sequence...)
	case *ast.ArrayLiteral:
		return undefined(e.Value...)
	case *ast.ConditionalExpression:
		return undefined(e.Test)
	case *ast.UnaryExpression:
		return e.Operator.String() != "typeof" && undefined(e.Operand)
	}
	return false
}
