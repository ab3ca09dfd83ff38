package deadletters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

// The statuses by which a Filter selects.
const (
	StatusOpen     = "open"
	StatusReplayed = "replayed"
	StatusAll      = "all"
)

// NoStream is the Stream of a Filter for the letters that have none.
const NoStream = "none"

// Filter selects letters. The zero value selects all.
type Filter struct {
	Status string `query:"status" json:"status,omitempty" enum:"open,replayed,all" doc:"A letter is open until it is replayed. All by default."`
	Stream string `query:"stream" json:"stream,omitempty" doc:"With or without its stream: prefix, or none."`
	Group  string `query:"group" json:"group,omitempty"`
	Cause  string `query:"cause" json:"cause,omitempty" maxLength:"500" doc:"A part of the cause."`
}

// resolve refuses a name that does not exist, which would pass for a place without letters.
func (f Filter) resolve() (store.DeadLetterFilter, error) {
	filter := store.DeadLetterFilter{Group: f.Group, Cause: f.Cause}
	switch f.Status {
	case StatusOpen, StatusReplayed:
		filter.Replayed = new(f.Status == StatusReplayed)
	case StatusAll, "":
	default:
		return filter, rest.Invalid(fmt.Sprintf("the status %q is not open, replayed or all", f.Status))
	}

	groups := topology.Groups()
	if f.Stream == NoStream {
		filter.Stream = new("")
	} else if f.Stream != "" {
		filter.Stream = new("stream:" + strings.TrimPrefix(f.Stream, "stream:"))
		if !slices.ContainsFunc(groups, func(g topology.Group) bool { return g.Stream == *filter.Stream }) {
			return filter, rest.Invalid(fmt.Sprintf("there is no stream named %q", f.Stream))
		}
	}
	if f.Group != "" && !slices.ContainsFunc(groups, func(g topology.Group) bool { return g.Name == f.Group }) {
		return filter, rest.Invalid(fmt.Sprintf("there is no group named %q", f.Group))
	}
	return filter, nil
}
