package why

import (
	"time"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
)

// Timeline is all that led to a message, and that came of it.
type Timeline struct {
	ChannelType string         `json:"channelType"`
	Steps       []TimelineStep `json:"steps" nullable:"false" doc:"Each cause comes before its effects."`
}

// The kinds of step.
const (
	kindArrival    = "arrival"
	kindStored     = "stored"
	kindAnswers    = "answersNotice"
	kindIgnored    = "ignored"
	kindWish       = "wish"
	kindWaiting    = "waiting"
	kindDesk       = "desk"
	kindFlow       = "flow"
	kindBlock      = "block"
	kindVariables  = "variables"
	kindFrozen     = "frozen"
	kindTool       = "tool"
	kindAgent      = "agent"
	kindModel      = "model"
	kindNote       = "note"
	kindAgentEnd   = "agentEnd"
	kindHandoff    = "handoff"
	kindAuthor     = "author"
	kindReply      = "reply"
	kindDeadLetter = "deadLetter"
	kindGap        = "gap"
)

// Why a record is missing.
const (
	// gapUnrecorded is one that may still come.
	gapUnrecorded = "unrecorded"
	gapPruned     = "pruned"
	gapRevoked    = "revoked"
	gapRestricted = "restricted"
	// gapOrigin and gapReplies are of messages from before origins were kept.
	gapOrigin  = "origin"
	gapReplies = "replies"
)

// TimelineStep is one thing that happened. Its kind says which other fields it has.
type TimelineStep struct {
	Kind string    `json:"kind" enum:"arrival,stored,answersNotice,ignored,wish,waiting,desk,flow,block,variables,frozen,tool,agent,model,note,agentEnd,handoff,author,reply,deadLetter,gap"`
	At   time.Time `json:"at,omitzero" required:"false" doc:"By our clock. Absent if it is not recorded."`
	// Cause and Name are the two words that most kinds need.
	Cause string `json:"cause,omitempty" doc:"flow: the kind of event. agentEnd: the outcome. author: person, outside, queue, campaign, campaignTest, notice or comment. deadLetter: the stream. gap: unrecorded, pruned, revoked, restricted, origin or replies."`
	Name  string `json:"name,omitempty" doc:"Of the flow, tool, agent, model, queue, user, campaign, template or rule."`
	Ref   string `json:"ref,omitempty" doc:"The id of the agent's turn, ticket, campaign or dead letter, if the caller may read that."`
	// Detail is withheld from those who may not read it elsewhere, but Failed is not.
	Detail     string `json:"detail,omitempty" doc:"An error, a reason, a note or a comment."`
	Failed     bool   `json:"failed,omitempty"`
	DurationMS int64  `json:"durationMs,omitempty"`

	Version    int              `json:"version,omitempty" doc:"Of a flow."`
	Opening    flow.Opening     `json:"opening,omitzero" required:"false"`
	Variables  flow.Values      `json:"variables,omitempty" doc:"Sensitive values are masked."`
	Message    *TimelineMessage `json:"message,omitempty"`
	Block      *TimelineBlock   `json:"block,omitempty"`
	Call       *TimelineCall    `json:"call,omitempty"`
	ReplayedAt *time.Time       `json:"replayedAt,omitempty" doc:"Of a dead letter."`
}

// TimelineMessage is the message of an arrival or a reply.
type TimelineMessage struct {
	ID         string    `json:"id"`
	Type       string    `json:"type"`
	Text       string    `json:"text"`
	ProviderID string    `json:"providerId,omitempty"`
	ProviderAt time.Time `json:"providerAt,omitzero" required:"false" doc:"When the provider says that an inbound message was written."`
	PauseMS    int64     `json:"pauseMs,omitempty" doc:"How long its flow had it wait."`
	Resent     bool      `json:"resent,omitempty"`
	// Journey is empty while a reply has not been tried.
	Journey []TimelineMilestone `json:"journey,omitempty" doc:"Tries first, then statuses in their own order, however they came."`
	Missing string              `json:"missing,omitempty" enum:"journey,setbacks" doc:"journey: only the latest status was kept then. setbacks: any further ones were not kept."`
}

// TimelineMilestone is one thing that happened to a reply.
type TimelineMilestone struct {
	What       string           `json:"what" enum:"begun,refused,unreachable,inDoubt,accepted,sent,failed,delivered,read,played"`
	At         time.Time        `json:"at,omitzero" required:"false" doc:"When it happened here, or we were told of it."`
	ProviderAt time.Time        `json:"providerAt,omitzero" required:"false" doc:"When the provider says that it happened."`
	Covered    bool             `json:"covered,omitempty" doc:"The receipt was a later message's."`
	WaitMS     int64            `json:"waitMs,omitempty" doc:"How long the next try was put off."`
	Failure    *message.Failure `json:"failure,omitempty"`
}

// TimelineBlock is a block as the version that ran has it.
type TimelineBlock struct {
	Flow    string `json:"flow"`
	Version int    `json:"version"`
	Name    string `json:"name"`
	Title   string `json:"title,omitempty"`
	Resumed bool   `json:"resumed,omitempty" doc:"The session was already in it."`
	Exit    string `json:"exit,omitempty" doc:"As in a turn's steps. Absent if it was not left."`
	Stop    string `json:"stop,omitempty" enum:"input,event,humanAttendance,agent" doc:"What the block stops for, if it was not left."`
	// Conditions leaves out those after the one that held, which were never tried.
	Conditions []TimelineCondition `json:"conditions,omitempty"`
}

// TimelineCondition is an output condition that was tried.
type TimelineCondition struct {
	When string `json:"when"`
	Held bool   `json:"held"`
}

// TimelineCall is what a tool was asked and answered, masked as in the log of tools.
type TimelineCall struct {
	Method   string `json:"method,omitempty"`
	URL      string `json:"url,omitempty"`
	Request  string `json:"request,omitempty"`
	Status   int    `json:"status,omitempty"`
	Response string `json:"response,omitempty"`
	Attempts int    `json:"attempts,omitempty"`
}
