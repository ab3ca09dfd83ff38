package tool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
)

// Tool is a checked Definition with its secrets. It is safe for concurrent use.
type Tool struct {
	description string
	schema      json.RawMessage

	method     string
	address    address
	parameters map[string]parameter
	query      map[string]template
	headers    map[string]template
	form       map[string]template
	body       any // decoded JSON in which every text is a template
	grant      *grant

	timeout       time.Duration
	retries       int
	responseBytes int
	sample        []byte

	secretNames []string
	// secrets is a function so that printing a Tool cannot show them.
	secrets func() map[string]string
}

// Compile checks a definition. It does not ask for the secrets to be complete,
// as they may be stored elsewhere; a call that lacks one fails.
func Compile(d Definition, secrets map[string]string) (*Tool, []Problem) {
	t, c := compile(d)
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	t.description, t.schema = d.Description, schemaOf(d.Parameters)
	secrets = maps.Clone(secrets)
	t.secretNames = slices.Sorted(maps.Keys(c.secrets))
	t.secrets = func() map[string]string { return secrets }
	return t, nil
}

// SecretNames lists, in order, the secrets that the placeholders name.
func (d Definition) SecretNames() []string {
	_, c := compile(d)
	return slices.Sorted(maps.Keys(c.secrets))
}

// Sample returns the example answer, if the definition has one.
func (t *Tool) Sample() (body any, ok bool) {
	body, err := decodeJSON(t.sample)
	return body, err == nil
}

type compiler struct {
	parameters map[string]parameter
	secrets    map[string]bool
	problems   []Problem
}

type path []string

func (p path) field(name string) path { return append(slices.Clip(p), name) }

func (c *compiler) reportf(at path, format string, args ...any) {
	c.problems = append(c.problems, Problem{Path: at, Message: fmt.Sprintf(format, args...)})
}

func compile(d Definition) (*Tool, *compiler) {
	c := &compiler{secrets: map[string]bool{}}
	c.declare(d.Parameters)
	t := &Tool{
		method:        cmp.Or(d.Method, http.MethodGet),
		address:       c.address(d.URL),
		parameters:    c.parameters,
		query:         c.fields(path{"query"}, d.Query),
		headers:       c.headers(d.Headers),
		form:          c.fields(path{"form"}, d.Form),
		body:          c.body(d.Body),
		grant:         c.grant(d.OAuth2),
		timeout:       c.timeout(d.Timeout),
		responseBytes: cmp.Or(d.MaxResponseBytes, DefaultResponseBytes),
		sample:        slices.Clone(d.Sample),
	}
	methods := []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	reads := t.ReadOnly()
	switch {
	case !slices.Contains(methods, t.method):
		c.reportf(path{"method"}, "must be one of %s", strings.Join(methods, ", "))
	case t.body != nil && len(t.form) > 0:
		c.reportf(path{"form"}, "a request has a body or a form, not both")
	case reads && (t.body != nil || len(t.form) > 0):
		c.reportf(path{"method"}, "a %s sends no body or form: write method: POST, or use query", t.method)
	}
	if d.Retries != nil {
		t.retries = *d.Retries
	} else if reads {
		t.retries = DefaultRetries
	}
	if t.retries < 0 || t.retries > MaxRetries {
		c.reportf(path{"retries"}, "must be from 0 to %d", MaxRetries)
	}
	if t.responseBytes < 0 || t.responseBytes > MaxResponseBytes {
		c.reportf(path{"maxResponseBytes"}, "must be from 1 to %d", MaxResponseBytes)
	}
	if _, named := t.headers["Authorization"]; named && t.grant != nil {
		c.reportf(path{"oauth2"}, "sets the Authorization header, which headers also sets: keep one")
	}
	return t, c
}

func (c *compiler) timeout(text string) time.Duration {
	if text == "" {
		return DefaultTimeout
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 || timeout > MaxTimeout {
		c.reportf(path{"timeout"}, "must be a duration with its unit, such as 500ms or 10s, of at most %.0fs", MaxTimeout.Seconds())
	}
	return timeout
}

func (c *compiler) fields(at path, written Fields) map[string]template {
	fields := make(map[string]template, len(written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		c.checkKey(at, name)
		fields[name] = c.template(at.field(name), written[name])
	}
	return fields
}

func (c *compiler) checkKey(at path, key string) {
	if strings.Contains(key, "{{") {
		c.reportf(at.field(key), "a placeholder can be a value, but not a name")
	}
}

// headers returns the templates by canonical name.
func (c *compiler) headers(written Fields) map[string]template {
	headers := make(map[string]template, len(written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		at, canonical := path{"headers", name}, http.CanonicalHeaderKey(name)
		_, repeated := headers[canonical]
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			c.reportf(at, "is not a header's name")
		case repeated:
			c.reportf(at, "is given twice: case does not matter in a header's name")
		case slices.Contains([]string{"Host", "Content-Length", "Transfer-Encoding", "Connection", "Accept-Encoding", "Upgrade"}, canonical):
			c.reportf(at, "belongs to the connection, and cannot be set")
		case !httpguts.ValidHeaderFieldValue(written[name]):
			c.reportf(at, "must be one line")
		}
		headers[canonical] = c.template(at, written[name])
	}
	return headers
}
