package flow

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Admit holds a change that a person or a program asks for to the limits of a
// flow's, and returns it as a flow would have made it. Where a flow cuts a
// long text or passes over a blank one, this refuses it.
func (p Profile) Admit(change ProfileChange) (ProfileChange, []Problem) {
	var problems []Problem
	check := func(text string, path ...string) string {
		if text = strings.TrimSpace(text); text == "" || utf8.RuneCountInString(text) > maxNameLength {
			problems = append(problems, Problem{Path: path, Message: fmt.Sprintf("must be from 1 to %d characters", maxNameLength)})
		}
		return text
	}
	tags := func(field string, written []string) (trimmed []string) {
		for i, tag := range written {
			trimmed = append(trimmed, check(tag, field, strconv.Itoa(i)))
		}
		return trimmed
	}
	if change.Name != "" {
		change.Name = check(change.Name, "name")
	}
	for _, name := range slices.Sorted(maps.Keys(change.Fields)) {
		if change.Fields[name] != nil {
			check(name, "fields", shorten(name, maxNameLength))
		}
	}
	change.RemoveTags = tags("removeTags", change.RemoveTags)
	change.AddTags = retag(nil, tags("addTags", change.AddTags), change.RemoveTags)
	if _, err := p.after(change); err != nil {
		problems = append(problems, Problem{Message: err.Error()})
	}
	return change, problems
}

// after is the profile once a change has been made.
func (p Profile) after(change ProfileChange) (Profile, error) {
	after := Profile{Fields: Values{}, Tags: retag(p.Tags, change.AddTags, change.RemoveTags)}
	maps.Copy(after.Fields, p.Fields)
	maps.Copy(after.Fields, change.Fields)
	maps.DeleteFunc(after.Fields, func(_ string, value any) bool { return value == nil })
	if sizeOf(map[string]any(after.Fields))+len(strings.Join(after.Tags, `","`)) > MaxStateBytes {
		return p, fmt.Errorf("its fields and tags would take more than %d bytes", MaxStateBytes)
	}
	return after, nil
}
