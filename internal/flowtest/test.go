// Package flowtest plays scripted conversations against flows, in-process,
// with a clock, tools and a model of its own. docs/testing.md describes the scripts.
package flowtest

import (
	"bytes"
	"encoding/json"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
)

// Test is one conversation, as written in a file.
type Test struct {
	file   string
	script resource.Written[script]
}

type script struct {
	Name    string `json:"name"`
	Channel string `json:"channel,omitzero"`
	// ChannelType asks for a made-up channel in place of one of the bot's.
	ChannelType string               `json:"channelType,omitzero"`
	Flow        string               `json:"flow,omitzero"`
	Now         string               `json:"now,omitzero"`
	Seed        string               `json:"seed,omitzero"`
	Contact     Customer             `json:"contact,omitzero"`
	Tools       map[string]stub      `json:"tools,omitzero"`
	Queues      map[string]QueueStub `json:"queues,omitzero"`
	Steps       []step               `json:"steps"`
}

// Customer is a made-up contact.
type Customer struct {
	Name   *string     `json:"name,omitempty"`
	Phone  *string     `json:"phone,omitempty"`
	Fields flow.Values `json:"fields,omitempty"`
	Tags   []string    `json:"tags,omitempty"`
}

// stub is a tool's answer. With neither a body nor a failure, it is the tool's sample.
type stub struct {
	Status int             `json:"status,omitzero"`
	Body   json.RawMessage `json:"body,omitzero"`
	Error  string          `json:"error,omitzero"`
	// Empty is an answer with no body at all.
	Empty bool `json:"empty,omitzero"`
	// From says where a trial got it. It changes nothing.
	From string `json:"from,omitzero"`
	// Then are the answers to the next calls. The last one stays.
	Then []stub `json:"then,omitzero"`
}

// step has at most one of the things that can happen, from Say to Jump.
type step struct {
	Say      *string           `json:"say,omitzero"`
	Tap      *string           `json:"tap,omitzero"`
	Media    *media            `json:"media,omitzero"`
	Location *message.Location `json:"location,omitzero"`
	Form     *flow.Values      `json:"form,omitzero"`
	Advance  *string           `json:"advance,omitzero"`
	Event    *outside          `json:"event,omitzero"`
	Return   *returned         `json:"return,omitzero"`
	Jump     *jump             `json:"jump,omitzero"`

	// Model has the agent answer, after what happens.
	Model []modelAnswer `json:"model,omitzero"`

	Ad     string               `json:"ad,omitzero"`
	Tools  map[string]stub      `json:"tools,omitzero"`
	Queues map[string]QueueStub `json:"queues,omitzero"`
	Expect *expectation         `json:"expect,omitzero"`
}

type media struct {
	Kind     string `json:"kind"`
	MimeType string `json:"mimeType,omitzero"`
	Filename string `json:"filename,omitzero"`
	Caption  string `json:"caption,omitzero"`
}

type outside struct {
	Key  string          `json:"key"`
	Data json.RawMessage `json:"data,omitzero"`
}

type returned struct {
	Outcome string      `json:"outcome,omitzero"`
	Tags    []string    `json:"tags,omitzero"`
	Values  flow.Values `json:"values,omitzero"`
}

type jump struct {
	Flow      string      `json:"flow,omitzero"`
	Block     string      `json:"block,omitzero"`
	Variables flow.Values `json:"variables,omitzero"`
}

// expectation uses pointers where an empty value expects something too.
type expectation struct {
	Text      string      `json:"text,omitzero"`
	NotText   string      `json:"notText,omitzero"`
	Messages  *[]string   `json:"messages,omitzero"`
	Options   *[]string   `json:"options,omitzero"`
	Flow      string      `json:"flow,omitzero"`
	Block     string      `json:"block,omitzero"`
	Variables flow.Values `json:"variables,omitzero"`
	Fields    flow.Values `json:"fields,omitzero"`
	Tags      *[]string   `json:"tags,omitzero"`
	Recorded  *[]string   `json:"recorded,omitzero"`
	Calls     *[]call     `json:"calls,omitzero"`
	Handoff   *string     `json:"handoff,omitzero"`
	Priority  *int        `json:"priority,omitzero"`
	End       *bool       `json:"end,omitzero"`
	Failure   string      `json:"failure,omitzero"`

	Agents    *[]string   `json:"agents,omitzero"`
	Collected flow.Values `json:"collected,omitzero"`
	Outcome   string      `json:"outcome,omitzero"`
	Note      string      `json:"note,omitzero"`
	Fallback  string      `json:"fallback,omitzero"`
	Told      string      `json:"told,omitzero"`
	NotTold   string      `json:"notTold,omitzero"`
}

type call struct {
	Name string      `json:"name"`
	With flow.Values `json:"with,omitzero"`
}

// UnmarshalJSON reads the short form, which is the text alone.
func (e *expectation) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &e.Text)
	}
	type fields expectation
	return json.Unmarshal(data, (*fields)(e))
}

// decode keeps integers exact. What was left out is nil.
func decode(data json.RawMessage) (any, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&value)
	return value, err
}

// fault locates a cause at a path in the test.
func (t Test) fault(cause string, path ...string) *resource.Error {
	return &resource.Error{File: t.file, Line: t.script.LineOf(path), Cause: cause}
}
