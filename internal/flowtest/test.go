// Package flowtest plays scripted conversations against flows, in-process,
// with a clock, tools and a model of its own. docs/testing.md describes the scripts.
package flowtest

import (
	"bytes"
	"encoding/json"
	"fmt"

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
	Name    string               `json:"name"`
	Channel string               `json:"channel"`
	Flow    string               `json:"flow"`
	Now     string               `json:"now"`
	Seed    string               `json:"seed"`
	Contact contact              `json:"contact"`
	Tools   map[string]stub      `json:"tools"`
	Queues  map[string]queueStub `json:"queues"`
	Steps   []step               `json:"steps"`
}

type contact struct {
	Name   *string     `json:"name"`
	Phone  *string     `json:"phone"`
	Fields flow.Values `json:"fields"`
	Tags   []string    `json:"tags"`
}

// stub is a tool's answer. With neither a body nor a failure, it is the tool's sample.
type stub struct {
	Status int             `json:"status"`
	Body   json.RawMessage `json:"body"`
	Error  string          `json:"error"`
}

// step has at most one of the things that can happen, from Say to Jump.
type step struct {
	Say      *string           `json:"say"`
	Tap      *string           `json:"tap"`
	Media    *media            `json:"media"`
	Location *message.Location `json:"location"`
	Form     *flow.Values      `json:"form"`
	Advance  *string           `json:"advance"`
	Event    *outside          `json:"event"`
	Return   *returned         `json:"return"`
	Jump     *jump             `json:"jump"`

	// Model has the agent answer, after what happens.
	Model []modelAnswer `json:"model"`

	Ad     string               `json:"ad"`
	Tools  map[string]stub      `json:"tools"`
	Queues map[string]queueStub `json:"queues"`
	Expect *expectation         `json:"expect"`
}

type media struct {
	Kind     string `json:"kind"`
	MimeType string `json:"mimeType"`
	Filename string `json:"filename"`
	Caption  string `json:"caption"`
}

type outside struct {
	Key  string          `json:"key"`
	Data json.RawMessage `json:"data"`
}

type returned struct {
	Outcome string      `json:"outcome"`
	Tags    []string    `json:"tags"`
	Values  flow.Values `json:"values"`
}

type jump struct {
	Flow      string      `json:"flow"`
	Block     string      `json:"block"`
	Variables flow.Values `json:"variables"`
}

// expectation uses pointers where an empty value expects something too.
type expectation struct {
	Text      string      `json:"text"`
	NotText   string      `json:"notText"`
	Messages  *[]string   `json:"messages"`
	Options   *[]string   `json:"options"`
	Flow      string      `json:"flow"`
	Block     string      `json:"block"`
	Variables flow.Values `json:"variables"`
	Fields    flow.Values `json:"fields"`
	Tags      *[]string   `json:"tags"`
	Recorded  *[]string   `json:"recorded"`
	Calls     *[]call     `json:"calls"`
	Handoff   *string     `json:"handoff"`
	Priority  *int        `json:"priority"`
	End       *bool       `json:"end"`
	Failure   string      `json:"failure"`

	Agents    *[]string   `json:"agents"`
	Collected flow.Values `json:"collected"`
	Outcome   string      `json:"outcome"`
	Note      string      `json:"note"`
	Fallback  string      `json:"fallback"`
	Told      string      `json:"told"`
	NotTold   string      `json:"notTold"`
}

type call struct {
	Name string      `json:"name"`
	With flow.Values `json:"with"`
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
	var holder flow.Values
	err := json.Unmarshal(fmt.Appendf(nil, `{"value":%s}`, data), &holder)
	return holder["value"], err
}

// fault locates a cause at a path in the test.
func (t Test) fault(cause string, path ...string) *resource.Error {
	return &resource.Error{File: t.file, Line: t.script.LineOf(path), Cause: cause}
}
