// Package form is the language of a FormEndpoint: what a business answers when
// a WhatsApp Flow asks for its next screen. It knows nothing of encryption,
// HTTP servers or Redis.
package form

import "github.com/flowai/flowai/internal/flow"

// Definition is an endpoint as its author wrote it.
type Definition struct {
	Locale       string            `json:"locale,omitempty" jsonschema_description:"How dates, numbers and money are written. By default, pt-BR."`
	Timezone     string            `json:"timezone,omitempty" jsonschema_description:"An IANA time zone. By default, America/Sao_Paulo."`
	Sensitive    []string          `json:"sensitive,omitempty" jsonschema_description:"The fields and variables to mask in every record."`
	ErrorMessage string            `json:"errorMessage,omitempty" jsonschema_description:"What the customer reads when a tool or an expression fails."`
	Before       []Step            `json:"before,omitempty" jsonschema_description:"Run first, for every request."`
	Init         []Step            `json:"init,omitempty" jsonschema_description:"Run when the form opens without a screen."`
	Screens      map[string][]Step `json:"screens,omitempty" jsonschema_description:"Run on a data_exchange, by the screen that made it."`
	Back         map[string][]Step `json:"back,omitempty" jsonschema_description:"Run on BACK, by the screen that the request names."`
}

// Step is one thing to do. Exactly one field besides When and Deferred is set.
// Show, Error, Finish and Refuse answer the request, and no later step runs.
type Step struct {
	When     string       `json:"when,omitempty" jsonschema:"oneof_type=string;boolean" jsonschema_description:"Take the step only if this expression is true."`
	Set      flow.Values  `json:"set,omitempty" jsonschema_description:"Name values for the later steps of this request. Text is an expression."`
	Tool     *Lookup      `json:"tool,omitempty" jsonschema_description:"Call a tool, while the customer waits."`
	Show     *Show        `json:"show,omitempty" jsonschema_description:"Answer with a screen."`
	Error    string       `json:"error,omitempty" jsonschema_description:"Stay on the screen, and show this text."`
	Finish   *Finish      `json:"finish,omitempty" jsonschema_description:"Close the form, which then replies in the chat."`
	Refuse   string       `json:"refuse,omitempty" jsonschema_description:"Declare the token no longer valid, with this text."`
	Deferred []Afterwards `json:"deferred,omitempty" jsonschema_description:"What to do once this step has answered."`
}

// Call is a use of a Tool resource.
type Call struct {
	Name string      `json:"name" jsonschema_description:"The tool."`
	With flow.Values `json:"with,omitempty" jsonschema_description:"Its parameters. Text is an expression."`
}

// Lookup is a call whose answer the request waits for.
type Lookup struct {
	Call
	Save         string `json:"save,omitempty" jsonschema_description:"The name that later steps have for its answer."`
	Optional     bool   `json:"optional,omitempty" jsonschema_description:"Go on if the call fails, with nil for its answer."`
	ErrorMessage string `json:"errorMessage,omitempty" jsonschema_description:"Replaces the endpoint's, if this call fails."`
}

// Show is the next screen.
type Show struct {
	Screen string      `json:"screen"`
	Data   flow.Values `json:"data,omitempty" jsonschema_description:"Text is an expression."`
}

// Finish ends the form.
type Finish struct {
	Params flow.Values `json:"params,omitempty" jsonschema_description:"What the form's reply brings to the flow. Text is an expression."`
}

// Afterwards is a deferred action. Exactly one field besides When is set.
type Afterwards struct {
	When        string      `json:"when,omitempty" jsonschema:"oneof_type=string;boolean" jsonschema_description:"Run the action only if this expression is true."`
	Tool        *Call       `json:"tool,omitempty" jsonschema_description:"Call a tool."`
	RecordEvent *Occurrence `json:"recordEvent,omitempty" jsonschema_description:"Record an occurrence for reports."`
	Event       *Outside    `json:"event,omitempty" jsonschema_description:"Post an outside event, for the sessions that wait on its key."`
}

// Occurrence is recorded for reports.
type Occurrence struct {
	Name       string      `json:"name" jsonschema_description:"What happened. {{ }} holds an expression."`
	Properties flow.Values `json:"properties,omitempty" jsonschema_description:"Text is an expression."`
}

// Outside is an event for flows.
type Outside struct {
	Key  string      `json:"key" jsonschema_description:"{{ }} holds an expression."`
	Data flow.Values `json:"data,omitempty" jsonschema_description:"Text is an expression."`
}
