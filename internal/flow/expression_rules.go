package flow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// expressionRules narrows expr to what a flow may do, and notes the names read.
type expressionRules struct {
	variables Values
	local     string
	reads     []string
	// profileReads counts the uses of contact other than for its id, name or phone.
	profileReads int
	err          error
}

// Visit sees a node after its children.
func (r *expressionRules) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		r.read(n.Value)
	case *ast.MemberNode:
		owner, _ := n.Node.(*ast.IdentifierNode)
		field, _ := n.Property.(*ast.StringNode)
		if owner != nil && owner.Value == contactName && field != nil && field.Value != "fields" && field.Value != "tags" {
			r.profileReads--
		}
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
	if strings.HasPrefix(name, hidden) && name != runnerName {
		return
	}
	if name == contactName {
		r.profileReads++
	}
	if _, declared := r.variables[name]; !declared && !isBuiltIn(name) && name != r.local {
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
		"first", "last", "get", "take", "reverse", "concat", "flatten", "sort", "sortBy":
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
