package resource

import (
	"fmt"
	"io"
	"strings"
	"unique"
)

const redacted = "[redacted]"

// Secret is a credential that prints, logs and marshals as "[redacted]". The
// zero Secret is unset. Secrets compare with ==.
type Secret struct {
	// A handle is a pointer, so the value stays hidden even where fmt cannot
	// call Format, as in another struct's unexported field.
	handle unique.Handle[string]
}

// NewSecret wraps a value. The empty value gives the zero Secret.
func NewSecret(value string) Secret {
	if value == "" {
		return Secret{}
	}
	return Secret{unique.Make(value)}
}

// Reveal returns the value. Call it where the value is used, and no sooner.
func (s Secret) Reveal() string {
	if s.IsZero() {
		return ""
	}
	return s.handle.Value()
}

// IsZero reports whether the secret is unset.
func (s Secret) IsZero() bool { return s == Secret{} }

// Equal is ==, for libraries that look for the method.
func (s Secret) Equal(other Secret) bool { return s == other }

// String hides the value.
func (Secret) String() string { return redacted }

// Format hides the value from every verb.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText hides the value from JSON, YAML and loggers.
func (Secret) MarshalText() ([]byte, error) { return []byte(redacted), nil }

type secretField struct {
	path     []string
	value    Secret
	set      func(Secret)
	optional bool
}

func (f secretField) orNone() secretField {
	f.optional = true
	return f
}

func secretAt(name string, field *Secret) secretField {
	return secretField{path: []string{name}, value: *field, set: func(s Secret) { *field = s }}
}

// name is the key under which the secret is stored.
func (f secretField) name() string { return strings.Join(f.path, ".") }

// secretsOf returns the secrets by name. r may be nil.
func secretsOf(r Resource) map[string]Secret {
	if r == nil {
		return nil
	}
	values := map[string]Secret{}
	for _, field := range r.secrets() {
		values[field.name()] = field.value
	}
	return values
}
