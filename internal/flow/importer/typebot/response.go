package typebot

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// mapping saves a part of an answer. BodyPath is JavaScript over data and statusCode.
type mapping struct{ VariableID, BodyPath string }

const steps = `((?:\??\.[A-Za-z_$][\w$]*|\[\d+\]|\["[^"\\.*]+"\]|\['[^'\\.*]+'\])*)`

var (
	// plainPath is data.a[0].b, perhaps followed by .flatMap(item => item.c).
	plainPath = regexp.MustCompile(`^data` + steps + `(?:\??\.flatMap\(\s*\(?(\w+)\)?\s*=>\s*(\w+)` + steps + `\s*\))?$`)
	pathStep  = regexp.MustCompile(`\["([^"]+)"\]|\['([^']+)'\]|([\w$]+)`)
)

// partOf gives the expression for a path into an answer, if one means the same.
func partOf(answer, bodyPath string) (value, bool) {
	m := plainPath.FindStringSubmatch(bodyPath)
	if m == nil || m[2] != m[3] {
		return value{}, false
	}
	var keys []string
	for i, written := range []string{m[1], m[4]} {
		if i == 1 && m[2] != "" {
			keys = append(keys, "*")
		}
		for _, step := range pathStep.FindAllStringSubmatch(written, -1) {
			if step[3] == "length" {
				return value{}, false
			}
			keys = append(keys, strings.Join(step[1:], ""))
		}
	}
	if len(keys) == 0 {
		return value{code: answer, kind: anything}, true
	}
	part := call(anything, "jsonValue", answer, importer.Quote(strings.Join(keys, ".")))
	if m[2] != "" {
		return call(list, "asText", part.code), true
	}
	return part, true
}

// callTool goes on whatever the status, as Typebot does.
func (c *converter) callTool(action *flow.CallTool, mappings []mapping) {
	action.SaveStatus = c.own("status")
	statusCode := value{code: fmt.Sprintf("%s == 0 ? 500 : %[1]s", action.SaveStatus), kind: number}
	picked, after, plain := flow.Values{}, flow.Values{}, true
	var names []string
	for _, m := range mappings {
		bodyPath := strings.TrimSpace(m.BodyPath)
		part, ok := partOf("result", bodyPath)
		switch {
		case bodyPath == "" || c.names[m.VariableID] == "":
		case bodyPath == "statusCode":
			c.add(after, m.VariableID, statusCode)
		case ok:
			name := c.put(m.VariableID, part.kind)
			if picked[name] == nil {
				names = append(names, name)
			}
			picked[name] = part.code
		default:
			plain = false
		}
	}
	// Only what is wanted is kept, as an answer may be larger than a session.
	switch {
	case !plain:
		action.Save = c.own("response")
		c.act(flow.Action{Tool: action})
		c.saveParts(action.Save, statusCode, mappings)
		return
	case len(names) == 1:
		action.Save, action.Pick = names[0], picked[names[0]].(string)
	case len(names) > 1:
		action.Save = c.own("response")
		fields := make([]string, len(names))
		for i, name := range names {
			fields[i], after[name] = fmt.Sprintf("  %s: %s", name, picked[name]), action.Save+"."+name
		}
		action.Pick, after[action.Save] = "{\n"+strings.Join(fields, ",\n")+"\n}", nil
	}
	c.act(flow.Action{Tool: action})
	c.set(after)
}

// saveParts maps an answer that a variable holds whole, and then lets go of it.
func (c *converter) saveParts(answer string, statusCode value, mappings []mapping) {
	values := flow.Values{answer: nil}
	for _, m := range mappings {
		bodyPath := strings.TrimSpace(m.BodyPath)
		part, ok := partOf(answer, bodyPath)
		switch {
		case bodyPath == "" || c.names[m.VariableID] == "":
		case bodyPath == "statusCode":
			c.add(values, m.VariableID, statusCode)
		case ok:
			c.add(values, m.VariableID, part)
		default:
			c.savePartByScript(answer, statusCode, m)
		}
	}
	c.set(values)
}

func (c *converter) savePartByScript(answer string, statusCode value, m mapping) {
	with := flow.Values{"data": answer}
	// Typebot writes a variable's value into the code. Here it is only ever a value.
	body := "return (" + rewritePlaceholders(strings.ReplaceAll(m.BodyPath, ".{{", ".\x00{{"), func(s segment, quote byte) string {
		identifier, v := fmt.Sprintf("$%d", len(with)), c.evaluate(s)
		if s.variable != "" {
			identifier = "$" + importer.Identifier(s.variable)
		}
		with[identifier] = v.guessed().code
		if quote != 0 {
			return fmt.Sprintf("%c + (%s ?? '') + %[1]c", quote, identifier)
		}
		return "(" + identifier + ")"
	}) + ")"
	body = strings.ReplaceAll(computedKey.ReplaceAllString(body, "[$1]"), "\x00", "")
	if strings.Contains(body, "statusCode") {
		with["statusCode"] = statusCode.code
	}
	name := c.put(m.VariableID, anything)
	if _, ok := c.parse(body); !ok {
		c.todo(fmt.Sprintf("The path that fills %s is not JavaScript, so nothing is saved there, as in Typebot.", name), "Save the right part of the answer.")
		return
	}
	s := c.script(guarded(body, "null"), nil)
	s.With, s.Save = with, name
	c.compute(flow.Action{Script: s})
}

// computedKey is what data.{{key}} has become.
var computedKey = regexp.MustCompile(`\.\x00\((\$[^()]+)\)`)

// listen converts a step that waits to be called.
func (c *converter) listen() error {
	var o struct{ ResponseVariableMapping []mapping }
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	c.prepare()
	key := importer.Shorten(c.flow.Name+"-"+c.name, 120) + "-{{ contact.id }}"
	c.block.Event = &flow.EventWait{Key: key, Save: c.own("response")}
	c.saveParts(c.own("response"), value{code: "200", kind: number}, o.ResponseVariableMapping)
	c.todo("Typebot waited here for a call to its own address. The flow waits for an outside event.", "Have the caller post it to this API, under the key "+key+".")
	return nil
}
