package flow

import (
	"errors"
	"fmt"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/flowai/flowai/internal/flow/answer"
)

// function is one that flows add to expr's. It gets the runner as a hidden
// first argument, for the locale, the clock and the Library.
type function struct {
	least, most int
	call        func(*arguments) any
	// namesHours says that its first argument is the name of opening hours.
	namesHours bool
	// namesQueue says that it is the name of a queue, which may be computed.
	namesQueue bool
}

func functions() map[string]function {
	return map[string]function{
		"fold":           {least: 1, most: 1, call: func(a *arguments) any { return answer.Fold(a.text(0)) }},
		"asText":         {least: 1, most: 1, call: callAsText},
		"asNumber":       {least: 1, most: 1, call: callAsNumber},
		"asValue":        {least: 1, most: 1, call: callAsValue},
		"formatNumber":   {least: 1, most: 2, call: callFormatNumber},
		"formatMoney":    {least: 1, most: 2, call: callFormatMoney},
		"formatDate":     {least: 1, most: 2, call: callFormatDate},
		"addTime":        {least: 2, most: 2, call: callAddTime},
		"dateOf":         {least: 1, most: 1, call: func(a *arguments) any { return a.time(0).Format(time.DateOnly) }},
		"hour":           {least: 1, most: 1, call: func(a *arguments) any { return a.time(0).Hour() }},
		"weekday":        {least: 1, most: 1, call: func(a *arguments) any { return int(a.time(0).Weekday()) }},
		"daysBetween":    {least: 2, most: 2, call: func(a *arguments) any { return dayNumber(a.time(1)) - dayNumber(a.time(0)) }},
		"minutesBetween": {least: 2, most: 2, call: func(a *arguments) any { return int((a.time(1).Unix() - a.time(0).Unix()) / 60) }},
		"inUTC":          {least: 1, most: 1, call: func(a *arguments) any { return a.time(0).UTC().Format(time.RFC3339) }},
		"unixTime":       {least: 1, most: 1, call: func(a *arguments) any { return int(a.time(0).Unix()) }},
		"plain":          {least: 1, most: 1, call: func(a *arguments) any { return answer.Plain(a.text(0)) }},
		"editDistance":   {least: 2, most: 2, call: callEditDistance},
		"decodeURL":      {least: 1, most: 1, call: callDecodeURL},
		"matchesPattern": {least: 2, most: 2, call: callMatchesPattern},
		"parseJSON":      {least: 1, most: 1, call: callParseJSON},
		"jsonText":       {least: 1, most: 2, call: callJSONText},
		"jsonValue":      {least: 2, most: 2, call: callJSONValue},
		"findChoices":    {least: 2, most: 2, call: callFindChoices},
		"randomInt":      {least: 1, most: 1, call: callRandomInt},
		"uuid":           {call: callUUID},
		"isOpen":         {least: 1, most: 2, call: callIsOpen, namesHours: true},
		"nextOpen":       {least: 1, most: 2, call: callNextOpen, namesHours: true},
		"queueOpen":      {least: 1, most: 1, call: callQueueOpen, namesQueue: true},
		"queueOnline":    {least: 1, most: 1, call: callQueueOnline, namesQueue: true},
		"queueWaiting":   {least: 1, most: 1, call: callQueueWaiting, namesQueue: true},
	}
}

// functionError holds no value, so it may be shown.
type functionError struct{ error }

func (f function) invoke(values ...any) (any, error) {
	a := &arguments{r: values[0].(*runner), values: values[1:]}
	result := f.call(a)
	if a.err != nil {
		return nil, functionError{a.err}
	}
	return result, nil
}

// arguments keeps an error aside, so that a function reads as if none could happen.
type arguments struct {
	r      *runner
	values []any
	err    error
}

func (a *arguments) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// text, like number, gives the zero value for an argument left out.
func (a *arguments) text(i int) string {
	if i >= len(a.values) {
		return ""
	}
	text, ok := a.values[i].(string)
	if !ok {
		a.fail(fmt.Errorf("argument %d is not text", i+1))
	}
	return text
}

func (a *arguments) number(i int) float64 {
	if i >= len(a.values) {
		return 0
	}
	value, err := canonical(a.values[i])
	switch v := value.(type) {
	case int:
		return float64(v)
	case float64:
		return v
	}
	if err == nil {
		err = fmt.Errorf("argument %d is not a number", i+1)
	}
	a.fail(err)
	return 0
}

func callFormatNumber(a *arguments) any {
	const maxDecimals = 10
	decimals := a.number(1)
	if decimals < 0 || decimals > maxDecimals {
		a.fail(fmt.Errorf("a number has from 0 to %d decimals", maxDecimals))
		return nil
	}
	return a.r.top().flow.locale.Number(a.number(0), int(decimals))
}

func callFormatMoney(a *arguments) any {
	return a.r.top().flow.locale.Money(a.number(0), a.text(1))
}

// callRules checks the calls of an expression, and points them at the functions.
type callRules struct {
	functions map[string]function
	hours     []string
	queues    []string
	err       error
}

// Visit sees a node after its children.
func (c *callRules) Visit(node *ast.Node) {
	call, ok := (*node).(*ast.CallNode)
	if !ok || c.err != nil {
		return
	}
	name := call.Callee.String()
	f, exists := c.functions[name]
	switch given := len(call.Arguments); {
	case !exists:
		c.err = fmt.Errorf("there is no function %s", name)
	case given < f.least:
		c.err = fmt.Errorf("too few arguments for %s, which needs %d", name, f.least)
	case given > f.most:
		c.err = fmt.Errorf("too many arguments for %s, which takes %d", name, f.most)
	case f.namesQueue:
		if literal, ok := call.Arguments[0].(*ast.StringNode); ok {
			c.queues = append(c.queues, literal.Value)
		}
	case f.namesHours:
		if literal, ok := call.Arguments[0].(*ast.StringNode); ok {
			c.hours = append(c.hours, literal.Value)
		} else {
			c.err = errors.New("the name of the opening hours must be written out, in quotes")
		}
	}
	call.Callee = &ast.IdentifierNode{Value: hidden + name}
	call.Arguments = append([]ast.Node{&ast.IdentifierNode{Value: runnerName}}, call.Arguments...)
}
