package comments

import (
	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta/gateway"
)

// plan is a comment's progress. It is fixed before anything is done, so a rule that changes meanwhile changes nothing.
type plan struct {
	Record event.IGCommentActivation `json:"record"`
	Thread string                    `json:"thread,omitempty"`

	// These are the steps still to take.
	PrivateReply string `json:"privateReply,omitempty"`
	Flow         string `json:"flow,omitempty"`
	PublicReply  string `json:"publicReply,omitempty"`
	Moderates    bool   `json:"moderates,omitempty"`

	// Tries is about the public reply or the moderation: no rule has both.
	Tries gateway.Tries `json:"tries"`
}

func (p *plan) encode() []byte {
	encoded, _ := json.Marshal(p) // only text, numbers and times of today
	return encoded
}

// note adds how one step ended to the record.
func (p *plan) note(outcome, reason string) {
	r := &p.Record
	switch {
	case r.Outcome == "", r.Outcome == outcome:
		r.Outcome = outcome
	case r.Outcome == event.OutcomeDone, outcome == event.OutcomeDone:
		r.Outcome = event.OutcomePartial
	case outcome != event.OutcomeSkipped:
		r.Outcome = outcome
	}
	if r.Reason != "" && reason != "" {
		r.Reason += "; "
	}
	r.Reason += reason
}
