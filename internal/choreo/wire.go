package choreo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// The parts of a script's request, as the Lua reads them. Payloads travel as
// strings, because Lua's JSON would round their numbers.

// The fields of an entry. The first five are on all.
const (
	fieldKey     = "key"
	fieldID      = "id"
	fieldVersion = "v"
	fieldTrace   = "traceparent"
	fieldPayload = "payload"

	fieldSeq    = "seq"
	fieldEpoch  = "epoch"
	fieldMail   = "mail"   // the class of mail, on an entry that was given a session's turn
	fieldOnly   = "only"   // the one group that a replayed entry is for
	fieldMemo   = "memo"   // the progress that a replayed entry had made
	fieldSignal = "signal" // the signal that a replayed entry had heard

	formatVersion = "1"
)

// The classes of mail.
const (
	classInput   = "input"
	classHandoff = "handoff"
	classEvent   = "event"
)

type wireOutput struct {
	Stream   string `json:"stream"`
	Key      string `json:"key"`
	ID       string `json:"id"`
	Trace    string `json:"trace,omitempty"`
	Payload  string `json:"payload"`
	Numbered bool   `json:"numbered,omitempty"`

	signal *wireSignal
}

type wireSignal struct{ Stream, Group, Event, Value string }

// wireSignals are those for one group. Values is by event.
type wireSignals struct {
	Stream string            `json:"stream"`
	Group  string            `json:"group"`
	Values map[string]string `json:"values"`
}

func (o Output) encode(id string) (wireOutput, error) {
	payload, err := json.Marshal(o.event)
	if err != nil {
		return wireOutput{}, fmt.Errorf("encode an event for %s: %w", o.stream, err)
	}
	return wireOutput{Stream: o.stream, Key: o.key, ID: id, Payload: string(payload), Numbered: o.numbered, signal: o.signal}, nil
}

// wireMail is also how mail is stored, in mailboxes and timers.
type wireMail struct {
	Class string `json:"class"`
	// Stream is empty for a customer's message, which goes by the session's mode.
	Stream  string        `json:"stream,omitempty"`
	ID      string        `json:"id"`
	Trace   string        `json:"trace"`
	Payload string        `json:"payload"`
	Mode    topology.Mode `json:"mode,omitempty"`
	Timer   string        `json:"timer,omitempty"`
	Memo    string        `json:"memo,omitempty"`
	// Aside marks a customer's message that opens one.
	Aside bool `json:"aside,omitempty"`
}

func (m *Mail) encode(class, id, trace string) (*wireMail, error) {
	payload, err := json.Marshal(m.event)
	if err != nil {
		return nil, fmt.Errorf("encode mail: %w", err)
	}
	wire := &wireMail{Class: class, Stream: m.stream, ID: id, Trace: trace, Payload: string(payload)}
	for _, route := range topology.Routes() {
		if class == classHandoff && route.Stream == m.stream {
			wire.Mode = route.Mode
		}
	}
	return wire, nil
}

type wireConversation struct {
	ID        string        `json:"id"`
	Chat      string        `json:"chat"`
	InboundAt int64         `json:"inboundAt"`
	Seq       int64         `json:"seq"`
	Mode      topology.Mode `json:"mode"`
	State     string        `json:"state,omitempty"`
}

// errBinaryState refuses what JSON would mangle on the way to Redis.
var errBinaryState = errors.New("a session's state must be UTF-8")

func (c *Conversation) encode() (*wireConversation, error) {
	mode := cmp.Or(c.Mode, topology.ModeFlow)
	switch {
	case c.SessionID == "" || strings.ContainsFunc(c.SessionID, unicode.IsSpace):
		return nil, fmt.Errorf("%q is not a session id", c.SessionID)
	case !slices.ContainsFunc(topology.Routes(), func(r topology.Route) bool { return r.Mode == mode }):
		return nil, fmt.Errorf("%q is not a mode", mode)
	case !utf8.Valid(c.State):
		return nil, errBinaryState
	}
	chat, _ := json.Marshal(c.Chat) // only strings
	return &wireConversation{
		ID: c.SessionID, Chat: string(chat), InboundAt: max(c.LastInboundAt.UnixMilli(), 0),
		Seq: c.LastSeq, Mode: mode, State: string(c.State),
	}, nil
}

// What a commit does with its entry.
const (
	actFinish     = "finish"
	actCheckpoint = "checkpoint"
	actWait       = "wait"
)

type wireCommit struct {
	Act       string `json:"act"`
	Entry     string `json:"entry"`
	Token     string `json:"token"`
	NextToken string `json:"nextToken,omitempty"`
	Trace     string `json:"trace,omitempty"`

	Emit []wireOutput `json:"emit,omitempty"`

	Turn         string            `json:"turn,omitempty"`
	Conversation *wireConversation `json:"conversation,omitempty"`
	Input        *wireMail         `json:"input,omitempty"`
	State        *string           `json:"state,omitempty"`
	Episode      *string           `json:"episode,omitempty"`
	Aside        *wireAside        `json:"aside,omitempty"`
	Name         string            `json:"name,omitempty"`
	UnlessInput  bool              `json:"unlessInput,omitempty"`
	Cancel       []string          `json:"cancel,omitempty"`
	Timers       []wireTimer       `json:"timers,omitempty"`
	Listen       *wireListening    `json:"listen,omitempty"`
	Unheard      *wireNotice       `json:"unheard,omitempty"`
	HandTo       *wireMail         `json:"handTo,omitempty"`

	// Noted means that Redis may have a memo or a count of cuts to forget.
	Noted    bool      `json:"noted,omitempty"`
	Memo     string    `json:"memo,omitempty"`
	Delay    int64     `json:"delay,omitempty"`
	Awaits   string    `json:"awaits,omitempty"`
	Wakeable bool      `json:"wakeable,omitempty"`
	Gate     *wireGate `json:"gate,omitempty"`
	Shut     *wireGate `json:"shut,omitempty"`

	// bare marks a commit that only acknowledges an entry on its first run. It travels in short.
	bare  bool
	batch *batch
}

// weight is about the length of what can be long in a commit.
func (c *wireCommit) weight() int {
	weight := len(c.Memo)
	for _, text := range []*string{c.State, c.Episode} {
		if text != nil {
			weight += len(*text)
		}
	}
	for _, output := range c.Emit {
		weight += len(output.Payload)
	}
	return weight
}

type wireAside struct {
	State   string `json:"state"`
	Diverts bool   `json:"diverts,omitempty"`
}

type wireTimer struct {
	At   int64     `json:"at"`
	Mail *wireMail `json:"mail"`
}

type wireListening struct {
	Key   string `json:"key"`
	Until int64  `json:"ends"`
}

type wireNotice struct {
	Key     string `json:"key"`
	KeepFor int64  `json:"keepFor"`
}

type wireGate struct {
	Name   string  `json:"name"`
	Pace   float64 `json:"pace"`
	Period int64   `json:"period"`
	Yield  bool    `json:"yield,omitempty"`
}
