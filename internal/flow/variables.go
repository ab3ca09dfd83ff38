package flow

import (
	"maps"
	"regexp"
	"slices"
)

var variableName = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`)

// variables checks the declarations and copies their values, so that the Flow
// shares nothing with its Definition.
func (c *compiler) variables(declared Values) Values {
	defaults := make(Values, len(declared))
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		at := path{"variables", name}
		switch {
		case !variableName.MatchString(name):
			c.reportf(at, "a variable's name is made of letters, digits and _, and does not start with a digit")
		case IsReserved(name):
			c.reportf(at, "%q already has a meaning in expressions: choose another name", name)
		default:
			defaults[name] = c.literal(at, declared[name])
		}
	}
	return defaults
}

// variable checks that a name is declared.
func (c *compiler) variable(at path, name string) string {
	if !c.flow.HasVariable(name) {
		c.reportf(at, "unknown variable %q: declare it under variables", name)
	}
	return name
}

// save checks the optional save field of whatever is at the path.
func (c *compiler) save(at path, name string) string {
	if name == "" {
		return ""
	}
	return c.variable(at.field("save"), name)
}

func (c *compiler) literal(at path, value any) any {
	value, err := canonical(value)
	if err != nil {
		c.reportf(at, "%v", err)
	}
	return value
}

// IsReserved reports whether a name has a meaning in expressions, so that no
// variable may have it.
func IsReserved(name string) bool {
	switch name {
	case inputName, contactName, channelName, nowName, errorName,
		"true", "false", "nil", "not", "and", "or", "in", "if", "else", "let",
		"matches", "contains", "startsWith", "endsWith":
		return true
	}
	return false
}
