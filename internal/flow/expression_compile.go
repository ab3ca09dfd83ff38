package flow

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/checker"
	bytecode "github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
)

func expressionConfig(variables Values) *conf.Config {
	scope := types.Map{
		inputName:   fieldTypes("type text choice", "value media location referral form data by outcome tags values"),
		contactName: fieldTypes("id name phone", "fields tags"),
		channelName: fieldTypes("name type", ""),
		errorName:   fieldTypes("message block", "status body"),
		nowName:     types.String,
		itemName:    types.Any,
		resultName:  types.Any,
		runnerName:  types.Any,
	}
	for name := range variables {
		scope[name] = types.Any
	}
	config := conf.New(scope)
	config.Functions[inDigitsName] = &builtin.Function{Name: inDigitsName, Func: inDigits}
	for name, f := range functions() {
		config.Functions[hidden+name] = &builtin.Function{Name: name, Func: f.invoke}
	}
	return config
}

func fieldTypes(texts, others string) types.Map {
	described := types.Map{}
	for name := range strings.FieldsSeq(texts) {
		described[name] = types.String
	}
	for name := range strings.FieldsSeq(others) {
		described[name] = types.Any
	}
	return described
}

func (c *compiler) expression(at path, source string) *expression {
	return c.expressionOver("", at, source)
}

// expressionOver compiles an expression that has one more name in scope.
func (c *compiler) expressionOver(local string, at path, source string) *expression {
	if c.sketching {
		return &expression{source: source}
	}
	if isBlank(source) {
		c.reportf(at, `an expression is required; empty text is '""'`)
		return nil
	}
	e, err := c.compileExpression(local, at, strings.TrimSpace(source))
	if err != nil {
		// The full error of expr spans several lines.
		if located, ok := errors.AsType[*file.Error](err); ok {
			err = errors.New(located.Message)
		}
		c.reportf(at, "%s: %v", quote(source), err)
	}
	return e
}

func (c *compiler) condition(at path, source string) *expression {
	e := c.expression(at, source)
	if e != nil && e.kind != reflect.Bool && e.kind != reflect.Interface {
		c.reportf(at, "%s: %v", quote(source), errNotCondition)
	}
	return e
}

// compileExpression does the steps of expr.Compile itself, in order to parse
// without knowing the variables. That way count is a variable and count(…) a
// function, even in one expression.
func (c *compiler) compileExpression(local string, at path, source string) (*expression, error) {
	if strings.HasPrefix(source, "{{") {
		return nil, errors.New("this is already an expression: leave out {{ }}")
	}
	tree, err := parser.ParseWithConfig(source, &conf.Config{MaxNodes: MaxExpressionNodes})
	if err != nil {
		return nil, err
	}
	calls := &callRules{functions: c.functions}
	if ast.Walk(&tree.Node, calls); calls.err != nil {
		return nil, calls.err
	}
	for _, name := range calls.hours {
		c.use(Use{Path: at, Kind: "Hours", Name: name})
	}
	for _, name := range calls.queues {
		c.use(Use{Path: at, Kind: kindQueue, Name: name})
	}
	rules := &expressionRules{variables: c.flow.defaults, local: local}
	if ast.Walk(&tree.Node, rules); rules.err != nil {
		return nil, rules.err
	}
	result, err := checker.Check(tree, c.expressions)
	if err != nil {
		return nil, err
	}
	program, err := bytecode.Compile(tree, c.expressions)
	if err != nil {
		return nil, err
	}
	c.flow.readsChannel = c.flow.readsChannel || slices.Contains(rules.reads, channelName)
	e := &expression{source: source, program: program, reads: rules.reads, local: local, profile: rules.profileReads > 0}
	if result != nil {
		e.kind = result.Kind()
	}
	return e, nil
}

// quote shows an expression in a message of one line.
func quote(source string) string {
	const maxLength = 80
	return "`" + shorten(strings.Join(strings.Fields(source), " "), maxLength) + "`"
}
