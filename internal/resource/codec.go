package resource

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Encode splits a resource for storage. The spec is JSON with the name, and
// without the kind or any secret; equal resources give equal bytes. The
// secrets that are set come apart, by field name, and are nil if there is none.
func Encode(r Resource) (spec []byte, secrets map[string]string, err error) {
	public := r.clone()
	for _, field := range public.secrets() {
		if field.value.IsZero() {
			continue
		}
		if secrets == nil {
			secrets = map[string]string{}
		}
		secrets[field.name()] = field.value.Reveal()
		field.set(Secret{})
	}
	if spec, err = json.Marshal(public); err != nil {
		return nil, nil, fmt.Errorf("encode %s: %w", r.Ref(), err)
	}
	return spec, secrets, nil
}

// Decode is the inverse of [Encode]; secrets may be nil. It does not validate,
// but refuses a field that it does not know, rather than run half of what a
// newer flowai stored.
func Decode(kind string, spec []byte, secrets map[string]string) (Resource, error) {
	r, err := newResource(kind)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(spec))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(r); err != nil {
		return nil, fmt.Errorf("decode a stored %s: %w", kind, err)
	}
	for _, field := range r.secrets() {
		field.set(NewSecret(secrets[field.name()]))
	}
	return r, nil
}
