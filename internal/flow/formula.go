package flow

import "slices"

// Formulas compiles the expressions of a resource that is not a flow, with a
// flow's syntax, functions and limits. There is no conversation behind them, so
// input, contact and error are refused.
type Formulas struct {
	c       *compiler
	refused []string
}

// NewFormulas starts on a resource whose expressions may read the given names.
func NewFormulas(locale, timezone string, names []string) Formulas {
	f := &Flow{defaults: Values{}}
	for _, name := range names {
		f.defaults[name] = nil
	}
	c := &compiler{flow: f, functions: functions(), expressions: expressionConfig(f.defaults)}
	c.region(Definition{Locale: locale, Timezone: timezone})
	return Formulas{c, []string{inputName, contactName, errorName}}
}

// WithContact lets them read contact, which Evaluate takes from its env.
func (f Formulas) WithContact() Formulas { return Formulas{f.c, []string{inputName, errorName}} }

// Problems lists the faults found so far.
func (f Formulas) Problems() []Problem { return f.c.problems }

// Uses lists the references to other resources noted so far.
func (f Formulas) Uses() []Use { return f.c.flow.Uses() }

// Reportf adds a problem.
func (f Formulas) Reportf(at []string, format string, args ...any) { f.c.reportf(at, format, args...) }

// Use notes a reference to another resource.
func (f Formulas) Use(u Use) { f.c.use(u) }

// IsVariableName reports whether expressions could read a variable of that name.
func IsVariableName(name string) bool { return variableName.MatchString(name) && !IsReserved(name) }

// Formula is compiled, immutable, and of use only if no problem was found.
type Formula struct {
	flow     *Flow
	evaluate func(*runner) (any, error)
}

// Value compiles text as an expression, and takes anything else as it is.
func (f Formulas) Value(at []string, written any) Formula {
	source, isExpression := written.(string)
	if !isExpression {
		literal := f.c.literal(at, written)
		return f.formula(at, func(*runner) (any, error) { return literal, nil })
	}
	e := f.c.expression(at, source)
	return f.formula(at, e.value, e)
}

// Condition compiles an expression that gives a bool.
func (f Formulas) Condition(at []string, source string) Formula {
	e := f.c.condition(at, source)
	return f.formula(at, func(r *runner) (any, error) { return e.isTrue(r) }, e)
}

// Text compiles text with expressions in {{ }}, which gives a string.
func (f Formulas) Text(at []string, source string) Formula {
	t := f.c.template(at, source)
	var parts []*expression
	for _, part := range t {
		parts = append(parts, part.expression)
	}
	return f.formula(at, func(r *runner) (any, error) { return t.render(r) }, parts...)
}

func (f Formulas) formula(at []string, evaluate func(*runner) (any, error), parts ...*expression) Formula {
	for _, name := range f.refused {
		if slices.ContainsFunc(parts, func(e *expression) bool { return e != nil && slices.Contains(e.reads, name) }) {
			f.Reportf(at, "%s exists only in a flow", name)
		}
	}
	return Formula{flow: f.c.flow, evaluate: evaluate}
}

// Evaluate gives the formula's value. A name that values lacks is nil. Of env it uses Now, Channel and Library.
func (f Formula) Evaluate(values Values, env Env) (any, error) {
	r := newRunner(env)
	r.stack = []*frame{{place: place{Variables: values}, flow: f.flow}}
	return f.evaluate(r)
}
