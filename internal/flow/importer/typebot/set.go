package typebot

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

type setOptions struct {
	VariableID, Type, TimeZone, SaveItemInVariableID string
	ExpressionToEvaluate, Item                       scalar
	IsCode                                           bool
	MapListItemParams                                struct{ BaseItemVariableID, BaseListVariableID, TargetListVariableID string }
}

func (c *converter) setVariable() error {
	var o setOptions
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	theirs, exists := c.names[o.VariableID]
	if !exists {
		c.remark("It sets no variable, and was left out.")
		return nil
	}
	values := flow.Values{}
	r := c.newValue(o, values)
	c.seen.assign(theirs, r.kind, r.fixed)
	switch name := c.flow.Variable(theirs); {
	case c.isHidden(theirs) && !c.known.read[theirs]:
	case r.script != nil:
		r.script.Save = name
		c.compute(flow.Action{Script: r.script})
	default:
		values[name] = r.assigned()
		c.set(values)
	}
	return nil
}

// newValue gives what the variable gets. It adds what others get to also.
func (c *converter) newValue(o setOptions, also flow.Values) result {
	expression := func(code string) result { return result{value: value{code: code, kind: text}} }
	switch o.Type {
	case "", "Custom":
		if o.ExpressionToEvaluate != "" {
			return c.javaScript(string(o.ExpressionToEvaluate), o.IsCode)
		}
	case "Empty":
	case "Append value(s)":
		return result{value: call(list, "concat", c.get(o.VariableID).items().code, "["+c.expression(string(o.Item)).code+"]")}
	case "Pop", "Shift":
		items, end, rest := c.get(o.VariableID).items(), "last", "[:-1]"
		if o.Type == "Shift" {
			end, rest = "first", "[1:]"
		}
		c.add(also, o.SaveItemInVariableID, call(text, end, items.code))
		return result{value: value{code: items.operand() + rest, kind: list}}
	case "Map item with same index":
		p := o.MapListItemParams
		return result{value: sameIndex(c.get(p.BaseItemVariableID), c.get(p.BaseListVariableID), c.get(p.TargetListVariableID))}
	case "Now", "Today", "Yesterday", "Tomorrow":
		return expression(c.moment(o))
	case "Moment of the day":
		c.remark("The moment of the day is by the flow's time zone, not the customer's.")
		return expression(`hour(now) < 12 ? "morning" : hour(now) < 18 ? "afternoon" : "evening"`)
	case "Random ID":
		return expression("uuid()")
	case "Result ID", "User ID":
		id := c.own("resultId")
		c.needs = append(c.needs, flow.Action{When: id + " == nil", Set: flow.Values{id: "uuid()"}})
		return expression(id)
	case "Phone number":
		return expression(`trimPrefix(contact.phone, "+")`)
	case "Contact name":
		return expression("contact.name")
	case "Environment name":
		return expression(`channel.type == "webchat" ? "web" : channel.type`)
	case "Device type":
		c.remark(`The device is not known, so it is "desktop" on the web and "mobile" elsewhere.`)
		return expression(`channel.type == "webchat" ? "desktop" : "mobile"`)
	case "Referral Click ID":
		return expression(c.referral() + "?.clickId")
	case "Referral Source ID":
		return expression(c.referral() + "?.sourceId")
	case "Transcript":
		c.seen.transcript = true
		c.remark("The transcript has the last 20 questions and their answers, and none of the bot's other messages.")
		return result{value: value{kind: text}, script: &flow.Script{With: flow.Values{"lines": c.own("transcript") + " ?? []"}, Source: `return lines.join("\n\n")`}}
	default:
		c.todo(fmt.Sprintf("A value of the type %q is not supported, so the variable is emptied.", importer.Shorten(o.Type, 60)), "Set it another way.")
	}
	return result{value: null()}
}

// sameIndex is the item of one list that stands where a text does in another.
func sameIndex(item, base, target value) value {
	wanted := item.stored().operand()
	return value{kind: text, compound: true, code: fmt.Sprintf("%s in %s ? get(%s, findIndex(%s, # == %[1]s)) : nil",
		wanted, base.items().operand(), target.items().code, base.items().code)}
}

// moment gives a time in UTC, or in the zone that the step names, which becomes the flow's.
func (c *converter) moment(o setOptions) string {
	at := cmp.Or(map[string]string{"Yesterday": `addTime(now, "-24h")`, "Tomorrow": `addTime(now, "24h")`}[o.Type], "now")
	if o.TimeZone == "" || o.Type == "Today" {
		return `replace(inUTC(` + at + `), "Z", ".000Z")`
	}
	if _, err := time.LoadLocation(o.TimeZone); err == nil && o.TimeZone != "Local" && c.flow.Timezone == "" {
		c.flow.Timezone = o.TimeZone
	}
	if c.flow.Timezone != o.TimeZone {
		c.todo("The time is written in the flow's time zone, not in the one that the block names.", "Choose the flow's time zone.")
	}
	return at
}

// referral keeps the ad, which only the message that came from it has.
func (c *converter) referral() string {
	if c.ours["referral"] == "" {
		c.flow.GlobalActions = append(c.flow.GlobalActions, flow.Action{When: "input.referral != nil", Set: flow.Values{c.own("referral"): "input.referral"}})
	}
	return c.own("referral")
}

var setsVariable = regexp.MustCompile("\\bsetVariable\\(\\s*[\"'`]([^\"'`]+)[\"'`]")

// code converts a Script block, of which only setVariable can have an effect here.
func (c *converter) code() error {
	var o struct{ Content string }
	if err := decode(c.step.Options, &o); err != nil || strings.TrimSpace(o.Content) == "" {
		return err
	}
	body, names := c.withIdentifiers(o.Content)
	calls := setsVariable.FindAllStringSubmatch(body, -1)
	if _, ok := c.parse(body); c.reachesOutside(body) {
		c.open()
		return nil
	} else if !ok || len(calls) == 0 {
		c.leaveOut("The script sets no variable by name, or cannot run here, and was left out.", "Do here what it did, if that is still needed.")
		return nil
	}
	changes, values := c.own("changes"), flow.Values{}
	for _, m := range calls {
		if theirs := m[1]; c.declared[theirs] {
			c.seen.assign(theirs, anything, "")
			name, key := c.flow.Variable(theirs), importer.Quote(theirs)
			values[name] = fmt.Sprintf("%s in %s ? %[2]s[%[1]s] : %[3]s", key, changes, name)
		}
	}
	run := "function run() {\n" + guarded(body, "null") + "\n}\nreturn Promise.resolve(run()).then(() => $$changes)"
	s := c.script("const $$changes = {}\nconst setVariable = (name, value) => { $$changes[name] = value ?? null }\n"+run, names)
	s.Save = changes
	c.compute(flow.Action{Script: s})
	c.set(values)
	return nil
}
