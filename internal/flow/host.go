package flow

import (
	"errors"
	"time"

	"github.com/flowai/flowai/internal/flow/hours"
	"github.com/flowai/flowai/internal/message"
)

// What passes between the interpreter and its host: the engine, or a flow test.

// Env is all that a turn may know of the world.
type Env struct {
	Library Library
	// Flow is where a new session opens.
	Flow string
	// Opening is why it opens there. It is only for the trace.
	Opening Opening
	// Variables are values for those of a session that a message opens.
	Variables Values
	Now       time.Time
	// Seed differs for each run of a session, and is the same when that run is
	// repeated. Random choices and the marks on buttons derive from it.
	Seed    string
	Contact Contact
	Channel Channel
}

// Library gives a turn what it asks for. An error from it ends Run with that
// error, unless it wraps ErrMissing, which is the flow's fault.
type Library interface {
	// Flow returns a version of a flow and its number. Version 0 is the latest.
	Flow(name string, version int) (*Flow, int, error)
	Hours(name string) (*hours.Hours, error)
	// Profile is asked for only by a turn that reads or changes it.
	Profile() (Profile, error)
	// These too are asked only by an expression that wants to know.
	QueueOpen(name string, at time.Time) (bool, error)
	// QueueOnline names the members who are online.
	QueueOnline(name string) ([]string, error)
	QueueWaiting(name string) (int, error)
}

// ErrMissing says that a Library has no resource of that name or version.
var ErrMissing = errors.New("no such resource")

// Contact is the customer. Any field may be empty.
type Contact struct{ ID, Name, Phone string }

// Profile is what is kept about a contact beyond any session.
type Profile struct {
	Fields Values   `json:"fields,omitempty"`
	Tags   []string `json:"tags,omitempty"`
}

// Channel is where the conversation takes place.
type Channel struct{ Name, Type string }

// Event is what starts a run. Exactly one field is set.
type Event struct {
	Input *Input
	// Timer says that the time which the last turn gave as WakeAt has come.
	Timer bool
	// ToolResult answers the last turn's Tool.
	ToolResult *ToolResult
	// Outside is something that happened in another system.
	Outside *Outside
	// Returned ends a Handoff.
	Returned *Returned
	// Jump moves the session, or opens one. It also thaws a frozen one.
	Jump *Jump
	// Set assigns variables, and the session goes on waiting.
	Set Values
	// Repeat shows the open menu again, if there is one, and changes nothing.
	Repeat bool
}

// Input is the customer's message.
type Input struct {
	// ID is the provider's. Without it a flow can neither quote the message nor react to it.
	ID   string
	Type string // as WhatsApp names it: text, interactive, image, …
	Text string
	// Choice is the id of the tapped button, as it was sent.
	Choice   string
	Media    *message.InboundMedia
	Location *message.Location
	Referral *message.Referral
	Form     map[string]any
}

// ToolCall suspends a turn.
type ToolCall struct {
	Name      string         `json:"name"`
	Arguments map[string]any `json:"arguments,omitempty"`
	// Sensitive lists the values, as text, that the call's record must mask.
	Sensitive []string `json:"sensitive,omitempty"`
	// SensitiveResult says that the answer goes to a sensitive variable.
	SensitiveResult bool `json:"sensitiveResult,omitempty"`
}

// ToolResult is how a call ended. Error is empty if it succeeded.
type ToolResult struct {
	Status int
	Body   any
	Error  string
}

// Outside is an event posted under a key.
type Outside struct {
	Key  string
	Data any
}

// Returned is how a person or an agent ended their part.
type Returned struct {
	// From is HandoffHuman or HandoffAgent.
	From    string
	Outcome string
	Tags    []string
	Values  Values
	// Error is why an agent could not go on.
	Error string
}

// Jump names where to go on. An empty Flow is the session's own, or else
// Env.Flow; an empty Block is the flow's start. It goes to the latest version.
type Jump struct {
	Flow, Block string
	Variables   Values
}

// Turn is a flow's answer to one event.
type Turn struct {
	Messages []Message
	// State is nil when the session has ended.
	State *State

	// Tool asks the host to send Messages, make the call, and run State with its result.
	Tool *ToolCall
	// WakeAt, unless zero, is when the session wants a Timer event. It replaces any earlier time.
	WakeAt time.Time
	// Awaits is the key of the Outside event that the session now waits for, if any. WakeAt is then set.
	Awaits string
	// Handoff gives the conversation away, until a Returned event.
	Handoff *Handoff
	// Failure is set if the flow broke and had no error branch to take. State is
	// then frozen: it answers nothing until a Jump, or a Returned, which ends it.
	Failure string

	Profile  ProfileChange
	Recorded []Occurrence
	// SensitiveInput says that the customer's message answered a sensitive question.
	SensitiveInput bool
	// Sensitive says that a sensitive value came in or was set, by whatever way.
	Sensitive bool
	// ReadProfile says that an expression read the contact's fields or tags.
	ReadProfile bool
	// ProfileStep is the place in Trace.Steps of the last block that added to Profile.
	ProfileStep int
	Trace       Trace
}

// Message is something to send.
type Message struct {
	message.Content
	// Masked is what to store in its place, if it shows a sensitive value.
	Masked *message.Content `json:"masked,omitempty"`
	// Step is the place in the run's Trace.Steps of the block that sent it.
	Step int `json:"-"`
}

// The kinds of Handoff, which are also the types of their blocks.
const (
	HandoffHuman = "humanAttendance"
	HandoffAgent = "agent"
)

// Handoff names who takes the conversation: a queue, or an agent.
type Handoff struct {
	Kind, To string
	// Priority is added to the queue's.
	Priority int `json:",omitempty"`
}

// ProfileChange is harmless to apply twice. A field set to nil is removed.
type ProfileChange struct {
	Name                string
	Fields              Values
	AddTags, RemoveTags []string
}

// IsZero reports whether it changes nothing.
func (c ProfileChange) IsZero() bool {
	return c.Name == "" && len(c.Fields)+len(c.AddTags)+len(c.RemoveTags) == 0
}

// Occurrence is an event that a flow records for reports. Sensitive values are masked.
type Occurrence struct {
	Name       string
	Properties Values
	// Step is as in a Message.
	Step int `json:"-"`
}

// Trace is the record of a run. Sensitive values are masked.
type Trace struct {
	// Opening is set if a message opened a session, and the host said why in that flow.
	Opening Opening `json:"opening,omitzero" required:"false"`
	Steps   []Step  `json:"steps,omitempty"`
	// Changed holds the new value of each variable that was set, cut if it is large.
	Changed Values `json:"changed,omitempty"`
}

// Step is a block that a run entered, or resumed in.
type Step struct {
	Flow    string `json:"flow"`
	Version int    `json:"version"`
	Block   string `json:"block"`
	// Resumed marks the block in which the session was waiting.
	Resumed bool `json:"resumed,omitempty"`
	// Exit says how it was left: "condition 2", "next", "timeout", "error", … It is empty if it was not.
	Exit string `json:"exit,omitempty"`
	// Error is the cause, if it was left by an error branch. It is as safe to show as Turn.Failure.
	Error string `json:"error,omitempty"`
}

// Description is a session as an operator may see it.
type Description struct {
	Flow    string
	Version int
	Block   string
	// Waiting is "input", "time", "event", "tool", HandoffHuman or HandoffAgent; it is empty if frozen.
	Waiting   string
	Variables Values
	// Failure is why the session is frozen, if it is.
	Failure string
}

// Use is a flow's reference to another resource.
type Use struct {
	Path []string
	// Kind is "Flow", "Tool", "Hours", "Queue" or "Agent".
	Kind, Name string
	// Block, for a Flow, is the one that it must have, if any.
	Block string
	// Arguments are the names given to a Tool, or the variables given to or taken from a Flow.
	Arguments []string
	// Partial says that somebody else gives a Tool its other arguments.
	Partial bool
}

// Finding is something that compiles but is probably a mistake.
type Finding struct {
	Problem
	// Serious marks one that is certain to break a conversation.
	Serious bool
}
