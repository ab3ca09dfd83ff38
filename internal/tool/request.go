package tool

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const (
	userAgent      = "flowai"
	idempotencyKey = "Idempotency-Key"
)

// request is what every attempt of a call sends.
type request struct {
	url    *url.URL
	header http.Header
	body   []byte
}

func (t *Tool) request(call Call) (request, error) {
	for _, name := range t.secretNames {
		if t.secrets()[name] == "" {
			return request{}, fmt.Errorf("the secret %q has no value", name)
		}
	}
	v, err := t.bind(call.Arguments)
	if err != nil {
		return request{}, err
	}
	r := request{header: http.Header{"User-Agent": {userAgent}, "Accept": {"application/json, */*;q=0.5"}}}
	if r.url, err = t.address.fill(v); err != nil {
		return request{}, err
	}
	if query := fillFields(t.query, v).Encode(); query != "" {
		r.url.RawQuery = strings.TrimPrefix(r.url.RawQuery+"&"+query, "&")
	}
	switch {
	case t.body != nil:
		r.header.Set("Content-Type", "application/json")
		if r.body, err = encodeJSON(fillBody(t.body, v)); err != nil {
			return request{}, fmt.Errorf("encode the body: %w", err)
		}
	case len(t.form) > 0:
		r.header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.body = []byte(fillFields(t.form, v).Encode())
	}
	if call.IdempotencyKey != "" {
		r.header.Set(idempotencyKey, call.IdempotencyKey)
	}
	if call.Traceparent != "" {
		r.header.Set("Traceparent", call.Traceparent)
	}
	for name, value := range t.headers {
		if !value.absent(v) {
			r.header.Set(name, value.fill(v, escapeHeader))
		}
	}
	if t.retries == 0 {
		forbidReplay(r.header)
	}
	return r, nil
}

// forbidReplay respells the headers that would let net/http send a POST again
// on its own when a reused connection breaks. Servers ignore their case.
func forbidReplay(header http.Header) {
	for _, name := range []string{idempotencyKey, "X-" + idempotencyKey} {
		if value, set := header[name]; set {
			delete(header, name)
			header[strings.ToLower(name)] = value
		}
	}
}

// fillFields repeats the field of a list once for each item.
func fillFields(fields map[string]template, v values) url.Values {
	filled := url.Values{}
	for key, t := range fields {
		name, _ := t.lone()
		if list, is := v[name].([]any); is {
			for _, item := range list {
				filled.Add(key, asText(item))
			}
		} else if !t.absent(v) {
			filled.Set(key, t.fill(v, verbatim))
		}
	}
	return filled
}

func escapeHeader(text string) string {
	return percentEncode(text, func(b byte) bool { return b < ' ' || b == 0x7f })
}
