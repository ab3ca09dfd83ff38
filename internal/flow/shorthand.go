package flow

import (
	"bytes"
	"encoding/json"
)

// unmarshalTextOr reads a JSON string into text, and anything else into fields.
func unmarshalTextOr(data []byte, text *string, fields any) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, text)
	}
	// A decoder's strictness does not reach into an UnmarshalJSON method.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(fields)
}

// marshalTextOr writes text alone if fields says no more than textOnly does.
func marshalTextOr(text string, textOnly, fields any) ([]byte, error) {
	long, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	if short, err := json.Marshal(textOnly); err != nil || !bytes.Equal(short, long) {
		return long, err
	}
	return json.Marshal(text)
}
