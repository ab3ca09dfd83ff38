package form

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
)

// successScreen is the name with which an answer closes the form.
const successScreen = "SUCCESS"

type step struct {
	at   path
	when *flow.Formula
	// do returns nil unless the step answers.
	do       func(*exchange) (*reply, error)
	deferred []deferredAction
}

// reply is an answer's status and body.
type reply struct {
	status int
	body   value
}

func (c compiler) step(at path, s Step) step {
	var found []func(*exchange) (*reply, error)
	if len(s.Set) > 0 { // an empty one would be stored as a step with nothing in it
		found = append(found, c.set(at.field("set"), s.Set))
	}
	if s.Tool != nil {
		found = append(found, c.lookup(at.field("tool"), *s.Tool))
	}
	if s.Show != nil {
		found = append(found, c.show(at.field("show"), *s.Show))
	}
	if s.Error != "" {
		found = append(found, c.say(at.field("error"), s.Error, (*exchange).stay))
	}
	if s.Finish != nil {
		found = append(found, c.finish(at.field("finish"), *s.Finish))
	}
	if s.Refuse != "" {
		found = append(found, c.say(at.field("refuse"), s.Refuse, (*exchange).refuse))
	}
	if len(found) != 1 {
		c.Reportf(at, "a step has exactly one of set, tool, show, error, finish and refuse: start each step with its own dash")
		return step{}
	}
	if len(s.Deferred) > 0 && !s.answers() {
		c.Reportf(at.field("deferred"), "only a step that answers can defer: show, error, finish or refuse")
	}
	return step{at: at, when: c.when(at, s.When), do: found[0], deferred: c.deferred(at.field("deferred"), s.Deferred)}
}

func (c compiler) set(at path, written flow.Values) func(*exchange) (*reply, error) {
	all := c.fields(at, written)
	for _, f := range all {
		c.variable(at.field(f.name), f.name)
	}
	return func(x *exchange) (*reply, error) {
		values, err := x.object(all)
		if err == nil {
			x.assign(values)
		}
		return nil, err
	}
}

// call compiles what works out a call's arguments.
func (c compiler) call(at path, written Call) func(*exchange) (event.FormCall, error) {
	c.Use(flow.Use{Path: at, Kind: "Tool", Name: written.Name, Arguments: slices.Sorted(maps.Keys(written.With))})
	with := c.fields(at.field("with"), written.With)
	return func(x *exchange) (event.FormCall, error) {
		arguments, err := x.object(with)
		return event.FormCall{Name: written.Name, Arguments: encode(arguments.actual), Sensitive: slices.Clone(x.secrets.texts)}, err
	}
}

// toolFailure is a failed call, with what the customer is to read if that is not the usual.
type toolFailure struct {
	error
	message string
}

func (c compiler) lookup(at path, l Lookup) func(*exchange) (*reply, error) {
	prepare := c.call(at, l.Call)
	if l.Save != "" {
		c.variable(at.field("save"), l.Save)
	}
	return func(x *exchange) (*reply, error) {
		call, err := prepare(x)
		if err != nil {
			return nil, err
		}
		call.SensitiveResult = x.secrets.names(l.Save)
		result := x.call(call)
		if result.Error != "" {
			if result.Body = nil; !l.Optional {
				return nil, toolFailure{fmt.Errorf("tool %s: %s", l.Name, result.Error), l.ErrorMessage}
			}
		}
		if l.Save != "" {
			x.assign(x.secrets.admit(map[string]any{l.Save: result.Body}))
		}
		return nil, nil
	}
}

func (c compiler) show(at path, s Show) func(*exchange) (*reply, error) {
	if strings.TrimSpace(s.Screen) == "" || s.Screen == successScreen || strings.Contains(s.Screen, "{{") {
		c.Reportf(at.field("screen"), "must be the id of one of the form's screens, written out; to close the form, use finish")
	}
	data := c.fields(at.field("data"), s.Data)
	return func(x *exchange) (*reply, error) {
		values, err := x.object(data)
		return screenReply(s.Screen, values), err
	}
}

func screenReply(screen string, data value) *reply {
	return &reply{http.StatusOK, data.wrap(func(data any) any { return map[string]any{"screen": screen, "data": data} })}
}

func (c compiler) finish(at path, f Finish) func(*exchange) (*reply, error) {
	params := append(c.fields(at.field("params"), f.Params), field{"flow_token", c.Value(at, tokenName)})
	if _, given := f.Params["flow_token"]; given {
		c.Reportf(at.field("params", "flow_token"), "is always the request's: leave it out")
	}
	return func(x *exchange) (*reply, error) {
		values, err := x.object(params)
		return screenReply(successScreen, values.under("params").under("extension_message_response")), err
	}
}

// say compiles a step that answers with a text.
func (c compiler) say(at path, source string, answer func(*exchange, value) *reply) func(*exchange) (*reply, error) {
	formula := c.Text(at, source)
	return func(x *exchange) (*reply, error) {
		text, err := x.evaluate(formula)
		return answer(x, text), err
	}
}
