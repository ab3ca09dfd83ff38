package choreo

import (
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// Outcome is everything that a handler wants done, and it is done atomically.
// The zero Outcome finishes the entry and changes nothing else.
type Outcome struct {
	// Emit is added to the streams in this order. Each output's id derives from the delivery's.
	Emit []Output

	// Conversation names the session that a message from outside belongs to,
	// and opens it if need be. A delivery that has a session's turn needs none.
	Conversation *Conversation
	// Input joins the back of that session's mailbox.
	Input *event.Input

	// The next nine are for a delivery that has a session's turn.

	// State replaces the session's state, unless it is nil. It is UTF-8 text, such as JSON.
	State []byte
	// Episode likewise replaces what an agent keeps. It lasts, as does the [EpisodeTimer], until the session leaves the agent's mode.
	Episode []byte
	// Aside, unless nil, replaces the session's.
	Aside *Aside
	// Name, unless empty, is the customer's in the session's Chat, until a Conversation brings it from SQL.
	Name string
	// Cancel names timers to cancel. One that has fired is cancelled too, unless it has had its turn.
	Cancel []string
	// Timers are set after Cancel. Each replaces the session's timer of the same name.
	Timers []Timer
	// Listen, unless nil, replaces the key that the session listens on. See [Bus.Notify].
	Listen *Listening
	// Unheard, on mail from [Bus.Notify] that came too late for its listener, keeps it under this key for the next.
	Unheard string
	// HandTo changes the session's mode to that of the mail's stream. The mail
	// is handled there before any message that is waiting.
	HandTo *Mail

	// Wait, if positive, leaves the entry unfinished, at the head of its lane,
	// and delivers it again that much later. It counts as no attempt.
	Wait time.Duration
	// Progress, unless nil, is saved for later deliveries of an unfinished entry.
	Progress []byte
	// AwaitSignal makes an unfinished entry hear a signal for its id from now on. See [Output.Signalling].
	AwaitSignal bool
	// SignalName, if set, stands in for that id, where whoever signals cannot know it.
	// No two unfinished entries of a group may use one name.
	SignalName string

	// UnlessInput makes a checkpoint conditional on no message of the customer's waiting in the mailbox. See [ErrOutdated].
	UnlessInput bool
	// Through makes a checkpoint conditional on passing a gate.
	Through *Gate
	// Shut closes a gate for a while.
	Shut *Closure
}

// Conversation is what SQL knows of a session.
type Conversation struct {
	SessionID string
	Chat      event.Chat
	// LastInboundAt only ever moves the session's forward.
	LastInboundAt time.Time

	// The rest is where the session starts from if Redis does not have it:
	// because it is new, has expired, or was wiped.

	// LastSeq is the highest number that a message of the chat has had.
	LastSeq int64
	// Mode is ModeFlow if empty.
	Mode  topology.Mode
	State []byte
}

// Aside is a second exchange that the engine holds beside a conversation, whose mode it leaves alone.
// The zero value is none. A take-over by people ends one that diverts.
type Aside struct {
	State []byte
	// Diverts sends the customer's messages to the engine, whatever the mode.
	Diverts bool
}

// EpisodeTimer names the one timer that is cancelled when a session leaves the agent's mode.
const EpisodeTimer = "episode"

// Timer posts Mail to the session at a time. It survives restarts, and fires once.
type Timer struct {
	Name string
	At   time.Time
	Mail *Mail
}

// Listening is a session's wish for the next mail under Key, until a time. The zero value ends it.
type Listening struct {
	Key   string
	Until time.Time
}

// Gate is a rate that all replicas of a group share. Entries that cannot pass
// queue at it, oldest first, and take up no handler while they do.
type Gate struct {
	Name      string
	PerSecond int
	// Yield puts the entry behind all that do not yield, however new they are.
	Yield bool
}

// Closure lets nothing through the named Gate for a while.
type Closure struct {
	Gate string
	For  time.Duration
}

// Output is an event on its way to a stream.
type Output struct {
	stream, key string
	event       any
	numbered    bool
	signal      *wireSignal
}

// To addresses an event. In an ordered group, events of one key are handled in order.
func To[T any](stream topology.Stream[T], key string, e T) Output {
	return Output{stream: string(stream), key: key, event: e}
}

// Reply addresses a message to a session's customer, on whichever channel that is.
func Reply(sessionID string, e event.Outgoing) Output {
	return To(topology.Outgoing(sessionID), sessionID, e).Numbered()
}

// Numbered gives the event its session's next sequence number when it is committed. See [Delivery.Seq].
func (o Output) Numbered() Output {
	o.numbered = true
	return o
}

// Signalling makes [Bus.Publish] also pass value to the entry with the given id,
// if that entry awaits a signal in that stream's group. The first signal stands,
// and cuts the entry's wait short. An empty value is no signal. See [Delivery.Signal].
func (o Output) Signalling(stream topology.Stream[event.Outgoing], group, id, value string) Output {
	if value != "" {
		o.signal = &wireSignal{Stream: string(stream), Group: group, Event: id, Value: value}
	}
	return o
}

// Mail is an event that takes a turn in a session.
type Mail struct {
	stream string
	event  any
}

// MailTo addresses mail to the stream of one of the modes.
func MailTo[T event.Flow | event.Agent | event.Helpdesk](stream topology.Stream[T], e T) *Mail {
	return &Mail{stream: string(stream), event: e}
}
