package typebot

import (
	"fmt"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// declare makes the bot's variables, and those that linked bots pass through it.
func (c *converter) declare() {
	for _, d := range c.bot.Variables {
		c.names[d.ID], c.declared[d.Name] = d.Name, true
		name := c.flow.Variable(d.Name)
		switch first := d.Value.(type) {
		case nil:
		case string:
			c.flow.Variables[name] = first
			c.seen.assign(d.Name, text, first)
		default:
			c.flow.Variables[name] = first
			c.seen.assign(d.Name, anything, "")
		}
	}
	for _, theirs := range c.bot.kin.shared {
		c.flow.Variable(theirs)
	}
}

// named reads a variable by its name in Typebot.
func (c *converter) named(theirs string) value {
	c.seen.read[theirs] = true
	k, assigned := c.known.kinds[theirs]
	if !assigned && c.known.kinds != nil {
		k = text
	}
	return value{code: c.flow.Variable(theirs), kind: k}
}

// get reads a variable by its id. One that was deleted is null.
func (c *converter) get(id string) value {
	if theirs, exists := c.names[id]; exists {
		return c.named(theirs)
	}
	return null()
}

// put gives the name of a variable that gets a value, or "" if it was deleted.
func (c *converter) put(id string, k kind) string {
	theirs, exists := c.names[id]
	if !exists {
		return ""
	}
	c.seen.assign(theirs, k, "")
	return c.flow.Variable(theirs)
}

// add puts an assignment among others, unless its variable was deleted.
func (c *converter) add(to flow.Values, id string, v value) flow.Values {
	if name := c.put(id, v.kind); name != "" {
		to[name] = v.assigned()
	}
	return to
}

// own gives a variable that Typebot had no need of.
func (c *converter) own(title string) string {
	if c.ours[title] == "" {
		c.ours[title] = c.flow.NewVariable(title)
	}
	return c.ours[title]
}

// isPrefilled says that only the page or program which starts the bot could set a variable.
func (c *converter) isPrefilled(theirs string) bool {
	_, assigned := c.known.kinds[theirs]
	return !assigned
}

// isHidden says that a variable only ever holds a credential.
func (c *converter) isHidden(theirs string) bool {
	fixed := c.known.fixed[theirs]
	return fixed != "" && isLiteral(fixed) && (c.known.credentials[theirs] || importer.NamesCredential(theirs))
}

// fromChannel gives the value of a variable that Evolution API, by which many
// bots reach WhatsApp, fills in.
func fromChannel(theirs string) string {
	return map[string]string{"pushName": "contact.name", "remoteJid": `trimPrefix(contact.phone, "+") + "@s.whatsapp.net"`}[theirs]
}

// settleVariables runs once all is converted, and gives what the flow must first set.
func (c *converter) settleVariables() flow.Values {
	first, done := flow.Values{}, map[string]bool{}
	for _, d := range c.bot.Variables {
		name, place := c.flow.Variable(d.Name), fmt.Sprintf("variable %q", d.Name)
		switch {
		case done[d.Name]:
		case c.isHidden(d.Name) && !c.known.read[d.Name]:
			delete(c.flow.Variables, name)
			c.flow.Remark("", place, "It held a credential, so it is not in the flow. A Tool that sends it has it as a secret.")
		case c.isHidden(d.Name):
			c.flow.Sensitive = append(c.flow.Sensitive, name)
			c.flow.Todo("", place, fmt.Sprintf("%s seems to hold a credential, which whoever opens the flow can read.", name), "Move it to a Tool's secret.")
		case !c.known.read[d.Name] || !c.isPrefilled(d.Name):
		case fromChannel(d.Name) != "":
			first[name] = fromChannel(d.Name)
		default:
			c.flow.Todo("", place, fmt.Sprintf("%s is read but nothing in the flow sets it: Typebot may have had it from the page's address or a block that was left out.", name),
				"Give it a first value, or set it.")
		}
		done[d.Name] = true
	}
	return first
}
