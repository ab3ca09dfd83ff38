package event

import "time"

// Dead is work that was given up, with all it takes to read and replay it.
type Dead struct {
	// Stream and Group say where a replay goes. Without a Stream there is
	// nowhere to replay to; without a Group, every group of the stream gets it.
	Stream string `json:"stream,omitempty"`
	Group  string `json:"group,omitempty"`

	Cause    string    `json:"cause"`
	Attempts int       `json:"attempts,omitempty"`
	At       time.Time `json:"at"`

	// Payload is the original, byte for byte.
	Payload []byte `json:"payload"`
	// Fields are the entry's other fields, and the progress that its handler had saved.
	Fields map[string]string `json:"fields,omitempty"`
}
