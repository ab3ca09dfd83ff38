package message

import (
	"strconv"
	"strings"
	"time"
)

// What a [Milestone] can be, besides a [Status].
const (
	// Begun is the first try at sending.
	Begun = "begun"
	// Refused, Unreachable and InDoubt are setbacks: tries after which the message waited.
	Refused     = "refused"
	Unreachable = "unreachable"
	InDoubt     = "inDoubt"
)

// MaxSetbacks is how many of a message's setbacks are kept.
const MaxSetbacks = 10

// Setback is a try at sending after which the message waited.
type Setback struct {
	Kind string `json:"kind"`
	// Code is Meta's, for a refusal.
	Code   int   `json:"code,omitempty"`
	WaitMS int64 `json:"waitMs"`
}

// Milestone is one thing that happened to an outbound message.
type Milestone struct {
	What string
	At   time.Time
	// HeardAt is when the provider's webhook brought it, if one did. At is then the provider's time.
	HeardAt time.Time
	// Covered means that the receipt named a later message, and so holds for this one.
	Covered bool
	WaitMS  int64
	Failure Failure
}

// A Journey is a message's milestones, one a line, so that SQL can add to it.
// Every reply has several, so a line is short: its fields are apart by tabs,
// and the empty ones at its end are left out.
type Journey string

// With adds a milestone.
func (j Journey) With(m Milestone) Journey {
	number := func(n int64) string {
		if n == 0 {
			return ""
		}
		return strconv.FormatInt(n, 10)
	}
	var heard, covered string
	if !m.HeardAt.IsZero() {
		heard = strconv.FormatInt(m.HeardAt.UnixMilli()-m.At.UnixMilli(), 10)
	}
	if m.Covered {
		covered = "covered"
	}
	reason := strings.Join(strings.Fields(m.Failure.Reason), " ")
	line := strings.Join([]string{m.What, number(m.At.UnixMilli()), heard, covered, number(m.WaitMS), number(int64(m.Failure.Code)), reason}, "\t")
	return j + Journey(strings.TrimRight(line, "\t")+"\n")
}

// Milestones lists them as they were added, which is in no set order, and may be more than once.
func (j Journey) Milestones() (all []Milestone) {
	number := func(text string) int64 {
		n, _ := strconv.ParseInt(text, 10, 64) // an empty field is 0
		return n
	}
	for line := range strings.Lines(string(j)) {
		var f [7]string
		copy(f[:], strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
		m := Milestone{
			What: f[0], At: time.UnixMilli(number(f[1])).UTC(), Covered: f[3] != "", WaitMS: number(f[4]),
			Failure: Failure{Code: int(number(f[5])), Reason: f[6]},
		}
		if f[2] != "" {
			m.HeardAt = m.At.Add(time.Duration(number(f[2])) * time.Millisecond)
		}
		all = append(all, m)
	}
	return all
}
