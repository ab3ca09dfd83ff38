package event

import (
	"encoding/json"
	"time"
)

// WAFlowLog is one exchange with, or health event of, a WhatsApp Flows form.
type WAFlowLog struct {
	Channel string          `json:"channel"`
	FlowID  string          `json:"flowId"`
	Action  string          `json:"action"`
	Data    json.RawMessage `json:"data,omitempty"`
	At      time.Time       `json:"at"`
}

// Template is a change of a message template's status, quality or category.
type Template struct {
	WabaID string          `json:"wabaId"`
	Field  string          `json:"field"`
	Value  json.RawMessage `json:"value"`
	At     time.Time       `json:"at"`
}
