package flow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// expressionRules narrows expr to what a flow may do, and notes the names read.
type expressionRules struct {
	variables Values
	reads     []string
	err       error
}

// Visit sees a node after its children.
func (r *expressionRules) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		r.read(n.Value)
	case *ast.CallNode:
		r.err = fmt.Errorf("there is no function %s", n.Callee)
	case *ast.VariableDeclaratorNode:
		r.err = errors.New("let is not available: use a variable and set")
	case *ast.PredicateNode:
		n.Node = charged(n.Node)
	case *ast.BuiltinNode:
		if !isAvailable(n.Name) {
			r.err = fmt.Errorf("the function %s is not available in flows", n.Name)
		}
		if n.Name == "string" && len(n.Arguments) == 1 {
			n.Arguments = []ast.Node{&ast.CallNode{Callee: &ast.IdentifierNode{Value: inDigitsName}, Arguments: n.Arguments}}
		}
	}
}

func (r *expressionRules) read(name string) {
	if _, declared := r.variables[name]; !declared && name != inputName && name != contactName {
		if r.err == nil {
			r.err = fmt.Errorf("unknown variable %q: declare it under variables or, if it is text, put it in quotes inside the expression", name)
		}
	} else if !slices.Contains(r.reads, name) {
		r.reads = append(r.reads, name)
	}
}

// charged makes the body of a loop build a small list first. The budget of
// expr counts only memory, so nested loops would otherwise be free.
func charged(body ast.Node) ast.Node {
	toll := &ast.ArrayNode{}
	for range loopCost {
		toll.Nodes = append(toll.Nodes, &ast.NilNode{})
	}
	return &ast.SequenceNode{Nodes: []ast.Node{toll, body}}
}

// isAvailable lists what is allowed, so that an upgrade of expr cannot bring in
// a function that reads the clock (now), the machine (date, timezone) or a map
// in random order (keys, values).
func isAvailable(function string) bool {
	switch function {
	case "len", "type", "int", "float", "string",
		"abs", "ceil", "floor", "round", "max", "min", "sum", "mean", "median",
		"trim", "trimPrefix", "trimSuffix", "upper", "lower", "split", "replace", "repeat", "join",
		"indexOf", "lastIndexOf", "hasPrefix", "hasSuffix",
		"all", "any", "none", "one", "count", "filter", "map", "find", "findIndex", "findLast", "findLastIndex",
		"first", "last", "get", "take", "reverse", "concat", "sort", "sortBy":
		return true
	}
	return false
}

// inDigitsName cannot clash with a variable, whose name never has a $.
const inDigitsName = "$inDigits"

// inDigits keeps string() from writing a million as 1e+06.
func inDigits(arguments ...any) (any, error) {
	if number, ok := arguments[0].(float64); ok {
		return formatNumber(number), nil
	}
	return arguments[0], nil
}
