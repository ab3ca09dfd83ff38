package event

import (
	"encoding/json"
	"time"
)

// The kinds of WAFlowLog.
const (
	FormExchange = "exchange"
	FormHealth   = "health"
)

// WAFlowLog is one exchange with, or health event of, a WhatsApp Flows form.
// Sensitive values are masked.
type WAFlowLog struct {
	// ID is the same when Meta repeats the request or the webhook.
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Channel string `json:"channel"`
	// Action is the request's, or the name of the health event. Data is what came with it.
	Action string          `json:"action"`
	Data   json.RawMessage `json:"data,omitempty"`
	At     time.Time       `json:"at"`

	// FlowID is only in health events: a request does not name its form.
	FlowID string `json:"flowId,omitempty"`

	Endpoint string `json:"endpoint,omitempty"`
	Screen   string `json:"screen,omitempty"`
	Token    string `json:"token,omitempty"`
	// Status is the HTTP status of the answer, and Response its body before encryption.
	Status     int             `json:"status,omitempty"`
	Response   json.RawMessage `json:"response,omitempty"`
	Error      string          `json:"error,omitempty"`
	DurationMS int64           `json:"durationMs,omitempty"`
	// Deferred counts the actions that remain to be done. Sealed is their list,
	// encrypted under ID, since they need the sensitive values themselves.
	Deferred int    `json:"deferred,omitempty"`
	Sealed   []byte `json:"sealed,omitempty"`
}

// FormAction is a deferred action with its values worked out. Exactly one field is set.
type FormAction struct {
	Tool   *FormCall  `json:"tool,omitempty"`
	Record *Analytics `json:"record,omitempty"`
	// Event is an externalEvent.
	Event *Flow `json:"event,omitempty"`
}

// FormCall is a form's use of a tool.
type FormCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	// Sensitive and SensitiveResult are what the call's record must mask.
	Sensitive       []string `json:"sensitive,omitempty"`
	SensitiveResult bool     `json:"sensitiveResult,omitempty"`
}

// The webhook fields that make a Template.
const (
	TemplateStatus   = "message_template_status_update"
	TemplateQuality  = "message_template_quality_update"
	TemplateCategory = "template_category_update"
)

// Template is a change of a message template's status, quality or category.
type Template struct {
	WabaID string `json:"wabaId"`
	Field  string `json:"field"`
	// Value is as Meta sent it.
	Value json.RawMessage `json:"value"`
	// At is Meta's time, by which changes are ordered.
	At time.Time `json:"at"`
}
