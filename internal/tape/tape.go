// Package tape notes all that a turn of a flow learnt from the world, so that
// the turn can be run again. The customer's message is not on it: that stays in
// its own row, where masking, revocation and retention find it.
package tape

import (
	"encoding/json"
	"hash/crc32"
	"strconv"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// Tape is one turn's. It is a stored format: add fields freely, never rename or reuse one.
type Tape struct {
	// Event is left out if it is a message or a timer, or has nothing but its kind.
	Event *event.Flow `json:"event,omitempty"`
	// Choice and Referral are what the flow was given in place of the message's own.
	Choice   string            `json:"choice,omitempty"`
	Referral *message.Referral `json:"referral,omitempty"`
	// Flow and Variables are what a session opened with.
	Flow      string      `json:"flow,omitempty"`
	Variables flow.Values `json:"variables,omitempty"`
	// Contact is given when it differs from the turn before.
	Contact *Contact `json:"contact,omitempty"`
	// Given is what an agent set since the turn before.
	Given flow.Values `json:"given,omitempty"`
	Runs  []Run       `json:"runs,omitempty"`
}

// Contact is a [flow.Contact].
type Contact struct {
	ID    string `json:"id,omitempty"`
	Name  string `json:"name,omitempty"`
	Phone string `json:"phone,omitempty"`
}

// Run is one of the interpreter's: for the event, or for the answer of the run before.
type Run struct {
	// At is in Unix milliseconds.
	At  int64  `json:"at"`
	Sum uint32 `json:"sum"`
	// These hold only what the run asked for.
	Profile *flow.Profile       `json:"profile,omitempty"`
	Open    map[string]bool     `json:"open,omitempty"`
	Online  map[string][]string `json:"online,omitempty"`
	Waiting map[string]int      `json:"waiting,omitempty"`
	// Answer is to the call that the run ended in.
	Answer *Answer `json:"answer,omitempty"`
}

// Answer is a tool's. Its body is kept only if the tool's log has it whole.
type Answer struct {
	Status int             `json:"status,omitempty"`
	Body   json.RawMessage `json:"body,omitempty"`
	Error  string          `json:"error,omitempty"`
	Cut    bool            `json:"cut,omitempty"`
	Masked bool            `json:"masked,omitempty"`
}

// Seed is that of a turn's run, from 0.
func Seed(turnID string, run int) string { return turnID + "/" + strconv.Itoa(run) }

// Sum tells whether a run that is made again went the same way, and said the same.
func Sum(turn flow.Turn) uint32 {
	var sum checksum
	for _, step := range turn.Trace.Steps {
		sum.add(step.Block, step.Exit)
	}
	for _, m := range turn.Messages {
		sum.add(m.Text)
		for _, b := range m.Buttons {
			sum.add(b.Title)
		}
	}
	return uint32(sum)
}

type checksum uint32

func (c *checksum) add(texts ...string) {
	for _, text := range texts {
		*c = checksum(crc32.Update(uint32(*c)+1, crc32.IEEETable, []byte(text)))
	}
}
