package resource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// Finding is something that loads but is probably a mistake.
type Finding struct {
	File    string
	Line    int
	Message string
	// Problem is Message in two parts.
	Problem flow.Problem
	// Serious marks one that is certain to break a conversation.
	Serious bool
}

// String gives the form "file:line: warning: message", or "error" if it is serious.
func (f Finding) String() string {
	level := "warning: "
	if f.Serious {
		level = "error: "
	}
	return (&Error{File: f.File, Line: f.Line, Cause: level + f.Message}).Error()
}

// Lint returns the findings of the flows that compile, in reading order.
// Their messages are held to the limits of the types of channel among the documents.
func Lint(docs []Document) []Finding {
	var channelTypes []string
	for _, d := range docs {
		if channel, is := d.Resource.(*Channel); is && !slices.Contains(channelTypes, channel.Type) {
			channelTypes = append(channelTypes, channel.Type)
		}
	}
	var findings []Finding
	for _, d := range docs {
		definition, is := d.Resource.(*Flow)
		if !is {
			continue
		}
		compiled, problems := flow.Compile(definition.Definition)
		if len(problems) > 0 {
			continue
		}
		for _, f := range compiled.Lint(channelTypes...) {
			at := d.locate(problem{f.Path, f.Message})
			findings = append(findings, Finding{File: at.File, Line: at.Line, Message: at.Cause, Problem: f.Problem, Serious: f.Serious})
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	return findings
}
