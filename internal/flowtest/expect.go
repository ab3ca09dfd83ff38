package flowtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/flowai/flowai/internal/flow"
)

// mismatches holds an error for each field of an expectation that is not met.
type mismatches []misfit

func (m *mismatches) add(field, format string, args ...any) {
	*m = append(*m, misfit{field, fmt.Errorf(field+": "+format, args...)})
}

func (c *conversation) check(e expectation) (mismatches, error) {
	session, open, err := c.describe()
	if err != nil {
		return nil, err
	}
	var m mismatches
	m.checkMessages(e, c.last)
	m.checkCalls(e.Calls, c.last.calls)
	m.checkList("recorded", e.Recorded, c.last.recorded)
	m.checkSession(e, session, open)
	m.checkValues("fields", e.Fields, c.profile.Fields)
	if e.Tags != nil {
		m.checkList("tags", new(slices.Sorted(slices.Values(*e.Tags))), slices.Sorted(slices.Values(c.profile.Tags)))
	}
	switch {
	case e.Handoff == nil:
	case c.handoff == nil:
		m.add("handoff", "expected one to %q, but the conversation is with the flow", *e.Handoff)
	case c.handoff.To != *e.Handoff:
		m.add("handoff", "expected %q, got %q", *e.Handoff, c.handoff.To)
	}
	switch {
	case e.Priority == nil:
	case c.handoff == nil:
		m.add("priority", "expected %d, but the conversation is with the flow", *e.Priority)
	case c.handoff.Priority != *e.Priority:
		m.add("priority", "expected %d, got %d", *e.Priority, c.handoff.Priority)
	}
	m.checkHolds("failure", e.Failure, c.last.failure)
	m.checkAgent(e, c.episode, c.last)
	return m, nil
}

func (m *mismatches) checkHolds(field, want, got string) {
	if !strings.Contains(got, want) {
		m.add(field, "expected one that holds %q, got %q", want, got)
	}
}

func (m *mismatches) checkMessages(e expectation, r reaction) {
	described := describeAll(r.messages)
	var options []string
	for _, content := range r.messages {
		if offered := optionsOf(content); len(offered) > 0 {
			options = titles(offered)
		}
	}
	said := func(text string) bool {
		return slices.ContainsFunc(described, func(message string) bool { return strings.Contains(message, text) })
	}
	if e.Text != "" && !said(e.Text) {
		m.add("text", "no message holds %q", e.Text)
	}
	if e.NotText != "" && said(e.NotText) {
		m.add("notText", "a message holds %q", e.NotText)
	}
	m.checkList("messages", e.Messages, described)
	m.checkList("options", e.Options, options)
}

func (m *mismatches) checkSession(e expectation, session flow.Description, open bool) {
	switch {
	case e.End != nil && *e.End && open:
		m.add("end", "the session is still open, in %s/%s", session.Flow, session.Block)
	case e.End != nil && !*e.End && !open:
		m.add("end", "the session has ended")
	}
	for _, where := range []struct{ field, want, got string }{{"flow", e.Flow, session.Flow}, {"block", e.Block, session.Block}} {
		switch {
		case where.want == "" || where.want == where.got:
		case open:
			m.add(where.field, "expected %q, got %q", where.want, where.got)
		default:
			m.add(where.field, "expected %q, but the session has ended", where.want)
		}
	}
	if !open && len(e.Variables) > 0 {
		m.add("variables", "the session has ended, and its variables with it")
		return
	}
	for _, name := range slices.Sorted(maps.Keys(e.Variables)) {
		if _, declared := session.Variables[name]; !declared {
			m.add("variables", "the flow %s has no variable %q", session.Flow, name)
			return
		}
	}
	m.checkValues("variables", e.Variables, session.Variables)
}

func (m *mismatches) checkCalls(want *[]call, got []call) {
	if want == nil {
		return
	}
	names := func(calls []call) (names []string) {
		for _, c := range calls {
			names = append(names, c.Name)
		}
		return names
	}
	if m.checkList("calls", new(names(*want)), names(got)) {
		for i, c := range *want {
			m.checkValues("calls", c.With, got[i].With)
		}
	}
}

// checkValues looks only at the names that are expected.
func (m *mismatches) checkValues(field string, want, got flow.Values) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if w, g := asJSON(want[name]), asJSON(got[name]); w != g {
			m.add(field, "expected %s to be %s, got %s", name, w, g)
		}
	}
}

func (m *mismatches) checkList(field string, want *[]string, got []string) (same bool) {
	// A YAML block of text ends in a line break that nobody means.
	if want == nil || slices.EqualFunc(*want, got, func(w, g string) bool { return strings.TrimSpace(w) == strings.TrimSpace(g) }) {
		return true
	}
	var changes []string
	for _, line := range strings.Split(string(diff.Diff("", asLines(*want), "", asLines(got))), "\n")[3:] {
		if line != "" && !strings.HasPrefix(line, "@@") {
			changes = append(changes, line[:1]+" "+line[1:])
		}
	}
	m.add(field, "- expected, + got\n%s", strings.Join(changes, "\n"))
	return false
}

// asLines indents the later lines of an item, so that two items differ from one of two lines.
func asLines(items []string) (text []byte) {
	for _, item := range items {
		text = fmt.Appendln(text, strings.ReplaceAll(strings.TrimSpace(item), "\n", "\n  "))
	}
	return text
}
