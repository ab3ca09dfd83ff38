package form

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// The names that a request gives to expressions.
const (
	actionName = "action"
	screenName = "screen"
	tokenName  = "token"
	dataName   = "data"
)

func requestNames() []string { return []string{actionName, screenName, tokenName, dataName} }

// Endpoint is a compiled Definition. It is immutable and safe for concurrent use.
type Endpoint struct {
	sensitive     []string
	errorMessage  string
	before, init  []step
	screens, back map[string][]step
	// firstScreen is where an error is shown while the form has no screen yet.
	firstScreen string
	uses        []flow.Use
}

// Uses lists the endpoint's references to other resources.
func (e *Endpoint) Uses() []flow.Use { return slices.Clone(e.uses) }

type path []string

func (p path) field(names ...string) path { return slices.Concat(p, names) }
func (p path) index(i int) path           { return p.field(strconv.Itoa(i)) }

// compiler carries on past faults, to report them all.
type compiler struct{ flow.Formulas }

// Compile returns either an endpoint or every problem found.
func Compile(d Definition) (*Endpoint, []flow.Problem) {
	c := compiler{flow.NewFormulas(d.Locale, d.Timezone, d.names())}
	e := &Endpoint{
		sensitive: slices.Clone(d.Sensitive), errorMessage: cmp.Or(d.ErrorMessage, defaultErrorMessage(d.Locale)),
		before: c.steps(path{"before"}, d.Before), screens: c.routes("screens", d.Screens), back: c.routes("back", d.Back),
	}
	if len(d.Init) > 0 {
		e.init = c.route(path{"init"}, d.Init)
	} else if len(d.Screens) == 0 {
		c.Reportf(path{"screens"}, "give init, or the steps of at least one screen")
	}
	for _, s := range d.Init {
		if s.Show != nil {
			e.firstScreen = s.Show.Screen
		}
	}
	if problems := c.Problems(); len(problems) > 0 {
		return nil, problems
	}
	e.uses = c.Uses()
	return e, nil
}

func defaultErrorMessage(locale string) string {
	if locale == "" || strings.HasPrefix(locale, "pt") {
		return "Não foi possível continuar. Tente de novo."
	}
	return "Something went wrong. Please try again."
}

// names lists what expressions may read: the request, and whatever any step sets or saves.
func (d Definition) names() []string {
	names := requestNames()
	routes := slices.Concat([][]Step{d.Before, d.Init}, slices.Collect(maps.Values(d.Screens)), slices.Collect(maps.Values(d.Back)))
	for _, s := range slices.Concat(routes...) {
		if names = slices.AppendSeq(names, maps.Keys(s.Set)); s.Tool != nil {
			names = append(names, s.Tool.Save)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !flow.IsVariableName(name) })
}

func (c compiler) routes(field string, written map[string][]Step) map[string][]step {
	routes := make(map[string][]step, len(written))
	for _, screen := range slices.Sorted(maps.Keys(written)) {
		routes[screen] = c.route(path{field, screen}, written[screen])
	}
	return routes
}

// route compiles steps that must answer whatever the request.
func (c compiler) route(at path, written []Step) []step {
	if !slices.ContainsFunc(written, Step.alwaysAnswers) {
		c.Reportf(at, "end with a show, error, finish or refuse that has no when, so that every request is answered")
	}
	return c.steps(at, written)
}

func (s Step) answers() bool {
	return s.Show != nil || s.Error != "" || s.Finish != nil || s.Refuse != ""
}
func (s Step) alwaysAnswers() bool { return s.answers() && s.When == "" }

func (c compiler) steps(at path, written []Step) []step {
	steps := make([]step, len(written))
	for i, s := range written {
		if steps[i] = c.step(at.index(i), s); i > 0 && written[i-1].alwaysAnswers() {
			c.Reportf(at.index(i), "this is never reached, as the step before it answers: put work for afterwards under its deferred")
		}
	}
	return steps
}

func (c compiler) variable(at path, name string) {
	if !flow.IsVariableName(name) || slices.Contains(requestNames(), name) {
		c.Reportf(at, "%q cannot name a value: use letters, digits and _, and no name that expressions already have", name)
	}
}

// when gives nil for always.
func (c compiler) when(at path, source string) *flow.Formula {
	if source == "" {
		return nil
	}
	return new(c.Condition(at.field("when"), source))
}

// fields is a compiled map of values, in the order of its names.
type fields []field

type field struct {
	name    string
	formula flow.Formula
}

func (c compiler) fields(at path, written flow.Values) fields {
	var all fields
	for _, name := range slices.Sorted(maps.Keys(written)) {
		all = append(all, field{name, c.Value(at.field(name), written[name])})
	}
	return all
}
