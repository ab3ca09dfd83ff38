package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ContactChange changes what is kept about the customer beyond the session.
type ContactChange struct {
	Name       string   `json:"name,omitempty" jsonschema_description:"An expression that gives the contact's name."`
	Fields     Values   `json:"fields,omitempty" jsonschema_description:"Text is an expression; null removes the field."`
	AddTags    []string `json:"addTags,omitempty" jsonschema_description:"Texts; {{ }} holds an expression."`
	RemoveTags []string `json:"removeTags,omitempty" jsonschema_description:"Texts; {{ }} holds an expression."`
}

type contactAction struct {
	name        *expression
	fields      assignments
	add, remove []template
}

func (c *compiler) contactChange(at path, d ContactChange) contactAction {
	if d.Name == "" && len(d.Fields)+len(d.AddTags)+len(d.RemoveTags) == 0 {
		c.reportf(at, "give at least one of name, fields, addTags and removeTags")
	}
	a := contactAction{
		fields: c.assignments(at.field("fields"), d.Fields),
		add:    c.templates(at.field("addTags"), d.AddTags),
		remove: c.templates(at.field("removeTags"), d.RemoveTags),
	}
	if d.Name != "" {
		a.name = c.expression(at.field("name"), d.Name)
		c.checkLeak(at.field("name"), a.name)
	}
	for _, field := range a.fields {
		c.checkLeak(at.field("fields", field.name), field.expression)
	}
	for i, tag := range a.add {
		for _, part := range tag {
			c.checkLeak(at.field("addTags").index(i), part.expression)
		}
	}
	return a
}

func (a contactAction) run(r *runner) error {
	change, err := a.evaluate(r)
	if err == nil {
		err = r.changeProfile(change)
	}
	if err != nil {
		return fmt.Errorf("contact: %w", err)
	}
	return nil
}

func (a contactAction) evaluate(r *runner) (change ProfileChange, err error) {
	if a.name != nil {
		if change.Name, err = a.name.text(r); err != nil {
			return change, err
		}
		change.Name = shorten(strings.TrimSpace(change.Name), maxNameLength)
	}
	fields, err := a.fields.evaluate(r)
	if err != nil {
		return change, err
	}
	change.Fields = collect(fields, false)
	if change.AddTags, err = renderTags(r, a.add); err != nil {
		return change, err
	}
	change.RemoveTags, err = renderTags(r, a.remove)
	return change, err
}

// renderTags passes over those that come out blank.
func renderTags(r *runner, templates []template) ([]string, error) {
	var tags []string
	for _, t := range templates {
		tag, err := t.render(r)
		if err != nil {
			return nil, err
		}
		if tag = strings.TrimSpace(tag); tag != "" {
			tags = append(tags, shorten(tag, maxNameLength))
		}
	}
	return tags, nil
}

func (r *runner) loadProfile() error {
	if r.profile != nil {
		return nil
	}
	p, err := r.env.Library.Profile()
	if err != nil {
		return r.fromLibrary("profile of contact", r.env.Contact.ID, err)
	}
	r.profile = &p
	return nil
}

// changeProfile applies a change to the run's own copy, for later expressions
// to see, and adds it to what the host is to apply.
func (r *runner) changeProfile(change ProfileChange) error {
	if err := r.loadProfile(); err != nil {
		return err
	}
	after, err := r.profile.after(change)
	if err != nil {
		return err
	}
	r.profile = &after

	r.turn.ProfileStep = r.step()
	total := &r.turn.Profile
	if change.Name != "" {
		total.Name = change.Name
	}
	if total.Fields == nil {
		total.Fields = change.Fields
	} else {
		maps.Copy(total.Fields, change.Fields)
	}
	total.AddTags = retag(total.AddTags, change.AddTags, change.RemoveTags)
	total.RemoveTags = retag(retag(total.RemoveTags, nil, change.AddTags), change.RemoveTags, nil)
	return nil
}

// retag returns a new list with no repeats. Removal wins.
func retag(tags, add, remove []string) []string {
	var after []string
	seen := make(map[string]bool, len(tags))
	for _, tag := range slices.Concat(tags, add) {
		if !seen[tag] && !slices.Contains(remove, tag) {
			after, seen[tag] = append(after, tag), true
		}
	}
	return after
}
