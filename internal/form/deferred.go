package form

import (
	"errors"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
)

// maxNameBytes bounds an outside event's key and the name of an occurrence.
const maxNameBytes = 256

// A deferredAction is worked out with the answer, so that it means the same whenever it runs.
type deferredAction struct {
	when    *flow.Formula
	prepare func(*exchange) (event.FormAction, error)
}

func (c compiler) deferred(at path, written []Afterwards) []deferredAction {
	var all []deferredAction
	for i, a := range written {
		at := at.index(i)
		var found []func(*exchange) (event.FormAction, error)
		if a.Tool != nil {
			found = append(found, c.deferredCall(at.field("tool"), *a.Tool))
		}
		if a.RecordEvent != nil {
			found = append(found, c.occurrence(at.field("recordEvent"), *a.RecordEvent))
		}
		if a.Event != nil {
			found = append(found, c.outside(at.field("event"), *a.Event))
		}
		if len(found) != 1 {
			c.Reportf(at, "a deferred action has exactly one of tool, recordEvent and event: start each with its own dash")
			continue
		}
		all = append(all, deferredAction{when: c.when(at, a.When), prepare: found[0]})
	}
	return all
}

func (c compiler) deferredCall(at path, written Call) func(*exchange) (event.FormAction, error) {
	prepare := c.call(at, written)
	return func(x *exchange) (event.FormAction, error) {
		call, err := prepare(x)
		// Whoever makes the call does not know which fields of its answer are sensitive.
		call.SensitiveResult = len(x.sensitive) > 0
		return event.FormAction{Tool: &call}, err
	}
}

func (c compiler) occurrence(at path, o Occurrence) func(*exchange) (event.FormAction, error) {
	name, properties := c.Text(at.field("name"), o.Name), c.fields(at.field("properties"), o.Properties)
	return func(x *exchange) (event.FormAction, error) {
		name, properties, err := x.named(name, properties)
		return event.FormAction{Record: &event.Analytics{Name: fmt.Sprint(name.masked), Properties: encode(properties.masked), At: x.env.Now.UTC()}}, err
	}
}

func (c compiler) outside(at path, o Outside) func(*exchange) (event.FormAction, error) {
	key, data := c.Text(at.field("key"), o.Key), c.fields(at.field("data"), o.Data)
	return func(x *exchange) (event.FormAction, error) {
		key, data, err := x.named(key, data)
		return event.FormAction{Event: &event.Flow{Kind: event.KindExternalEvent, Key: fmt.Sprint(key.actual), Data: encode(data.actual)}}, err
	}
}

func (x *exchange) named(formula flow.Formula, all fields) (name, values value, err error) {
	name, nameErr := x.evaluate(formula)
	if text, _ := name.actual.(string); nameErr == nil && (strings.TrimSpace(text) == "" || len(text) > maxNameBytes) {
		nameErr = fmt.Errorf("a name or key must have from 1 to %d bytes", maxNameBytes)
	}
	values, err = x.object(all)
	return name, values, errors.Join(nameErr, err)
}

func (x *exchange) prepare(deferred []deferredAction) ([]event.FormAction, error) {
	var actions []event.FormAction
	for i, d := range deferred {
		applies, err := x.holds(d.when)
		if applies {
			var action event.FormAction
			action, err = d.prepare(x)
			actions = append(actions, action)
		}
		if err != nil {
			return nil, fmt.Errorf("deferred.%d: %w", i, err)
		}
	}
	return actions, nil
}
