// Package tool calls a business's own systems over HTTP.
//
// [Compile] checks a [Definition], and a [Runner] makes the calls. Arguments
// come from customers, so they fill only the places that the definition leaves
// for them, escaped, and never choose where a request goes.
package tool

import (
	"encoding/json"
	"time"
)

// Defaults and bounds of a call.
const (
	DefaultTimeout = 10 * time.Second
	MaxTimeout     = 60 * time.Second
	// MaxCallTime bounds all the attempts of a call together.
	MaxCallTime = 90 * time.Second
	// DefaultRetries is for GET and HEAD. Other methods are repeated only if
	// the author says so, as not every server honours an Idempotency-Key.
	DefaultRetries = 2
	MaxRetries     = 5

	DefaultResponseBytes = 256 << 10
	MaxResponseBytes     = 4 << 20
)

// Definition is a tool as written, without its name and secrets.
type Definition struct {
	Description      string               `json:"description,omitempty"`
	Method           string               `json:"method,omitempty" jsonschema:"enum=GET,enum=HEAD,enum=POST,enum=PUT,enum=PATCH,enum=DELETE,default=GET"`
	URL              string               `json:"url" jsonschema_description:"Placeholders may stand in the path and the query."`
	Parameters       map[string]Parameter `json:"parameters,omitempty"`
	Query            Fields               `json:"query,omitempty"`
	Headers          Fields               `json:"headers,omitempty"`
	Body             json.RawMessage      `json:"body,omitempty" jsonschema_description:"Sent as JSON. A placeholder that is a whole value keeps its type."`
	Form             Fields               `json:"form,omitempty" jsonschema_description:"Sent URL-encoded, in place of body."`
	OAuth2           *OAuth2              `json:"oauth2,omitempty"`
	Timeout          string               `json:"timeout,omitempty" jsonschema:"default=10s" jsonschema_description:"For each attempt."`
	Retries          *int                 `json:"retries,omitempty" jsonschema:"minimum=0,maximum=5" jsonschema_description:"By default 2 for GET and HEAD, else 0."`
	MaxResponseBytes int                  `json:"maxResponseBytes,omitempty" jsonschema:"minimum=0,maximum=4194304,default=262144"`
	Sample           json.RawMessage      `json:"sample,omitempty" jsonschema_description:"An example answer, which stands in for the call in development and in tests."`
}

// Fields maps names to texts with placeholders.
type Fields map[string]string

// Parameter is a value that the caller gives.
type Parameter struct {
	Type        string          `json:"type,omitempty" jsonschema:"enum=string,enum=number,enum=integer,enum=boolean,enum=object,enum=array,enum=any,default=string"`
	Description string          `json:"description,omitempty"`
	Required    bool            `json:"required,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
}

// OAuth2 is the client credentials grant. ClientID, ClientSecret and the values
// of Params may hold secrets' placeholders.
type OAuth2 struct {
	TokenURL     string   `json:"tokenUrl"`
	ClientID     string   `json:"clientId" jsonschema:"oneof_type=string;integer"`
	ClientSecret string   `json:"clientSecret" jsonschema_description:"A placeholder: {{ secrets.name }}."`
	Scopes       []string `json:"scopes,omitempty"`
	Params       Fields   `json:"params,omitempty" jsonschema_description:"More fields for the token request, such as audience."`
}

// Problem is a reason why a Definition does not compile. It quotes no text
// that could be a secret.
type Problem struct {
	// Path leads to the fault through the definition's JSON form.
	Path    []string
	Message string
}
