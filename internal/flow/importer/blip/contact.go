package blip

import (
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
)

// identity has Blip's shape, since scripts cut the phone out of it.
const identity = `(contact.phone != "" ? trimPrefix(contact.phone, "+") + "@wa.gw.msging.net" : contact.id + "@0mn.io")`

// contactField gives one spelling to the fields that Blip's contacts have, which it reads in any case.
func contactField(written string) string {
	for _, field := range strings.Fields("email phoneNumber cellPhoneNumber address city gender taxDocument birthDate culture timezone photoUri firstName lastName group") {
		if strings.EqualFold(field, written) {
			return field
		}
	}
	return written
}

func fieldExpression(field string) string {
	if flow.IsVariableName(field) {
		return "contact.fields." + field
	}
	return "contact.fields[" + importer.Quote(field) + "]"
}

// contactValue takes both Blip's own fields and its extras from the contact's fields.
func (s *scope) contactValue(n *name) importer.Part {
	source, extra, _ := strings.Cut(n.name, ".")
	switch strings.ToLower(source) {
	case "name":
		return computed("contact.name")
	case "identity":
		return computed(identity)
	case "phonenumber":
		return computed("jsonText(contact.fields.phoneNumber ?? contact.phone)")
	case "serialized":
		return computed("jsonText({name: contact.name, identity: " + identity +
			", phoneNumber: contact.fields.phoneNumber ?? contact.phone, email: contact.fields.email, extras: contact.fields})")
	case "extras":
		if extra == "" {
			return computed("jsonText(contact.fields)")
		}
		return computed("jsonText(" + fieldExpression(extra) + ")")
	}
	return computed("jsonText(" + fieldExpression(contactField(n.name)) + ")")
}

func (s *scope) mergeContact(a action) []flow.Action {
	change := flow.ContactChange{Fields: flow.Values{}}
	for _, field := range a.settings.keys() {
		switch value := a.settings.get(field); strings.ToLower(field) {
		case "extras":
			for _, extra := range s.fields(value, "extras") {
				if hasVariables(extra) || strings.TrimSpace(extra) == "" {
					s.todo("Give it a name that is written out.", "The contact's field %q has no name of its own, so it is not set.", extra)
				} else {
					change.Fields[extra] = s.expression(value.get(extra).text())
				}
			}
		case "name":
			if value.word() != "" && value.word() != "{{contact.name}}" {
				change.Name = s.expression(value.text())
			}
		default:
			if value.word() != "" && !strings.HasPrefix(field, "$") {
				change.Fields[contactField(field)] = s.expression(value.text())
			}
		}
	}
	if change.Name == "" && len(change.Fields) == 0 {
		return nil
	}
	return []flow.Action{{Contact: &change}}
}
