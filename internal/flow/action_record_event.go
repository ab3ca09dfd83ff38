package flow

import (
	"errors"
	"fmt"
)

// RecordEvent notes an occurrence for reports. Its short form is the name.
type RecordEvent struct {
	Name       string `json:"name" jsonschema_description:"What happened. {{ }} holds an expression."`
	Properties Values `json:"properties,omitempty" jsonschema_description:"Text is an expression; any other value is taken as it is."`
}

type recordEventFields RecordEvent

// MarshalJSON writes the shortest form.
func (e RecordEvent) MarshalJSON() ([]byte, error) {
	return marshalTextOr(e.Name, recordEventFields{Name: e.Name}, recordEventFields(e))
}

// UnmarshalJSON reads a name or an object.
func (e *RecordEvent) UnmarshalJSON(data []byte) error {
	return unmarshalTextOr(data, &e.Name, (*recordEventFields)(e))
}

type recordAction struct {
	name       template
	properties assignments
}

func (c *compiler) recordEvent(at path, e RecordEvent) recordAction {
	return recordAction{name: c.template(at.field("name"), e.Name), properties: c.assignments(at.field("properties"), e.Properties)}
}

func (a recordAction) run(r *runner) error {
	p := painter{r: r, masking: true}
	name := p.text(a.name)
	switch {
	case p.err != nil:
		return fmt.Errorf("recordEvent: %w", p.err)
	case isBlank(name):
		return errors.New("recordEvent: the name is blank")
	}
	properties, err := a.properties.evaluate(r)
	if err != nil {
		return fmt.Errorf("recordEvent: %w", err)
	}
	r.turn.Recorded = append(r.turn.Recorded, Occurrence{Name: shorten(name, maxNameLength), Properties: collect(properties, true), Step: r.step()})
	return nil
}
