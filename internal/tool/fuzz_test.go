package tool

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/http/httpguts"

	"github.com/flowai/flowai/internal/fuzztest"
)

// FuzzRequest holds that, for any URL which compiles, no argument changes the
// host, the number of the path's segments, or the shape of the query, the headers or the body.
func FuzzRequest(f *testing.F) {
	f.Add("https://api.example.com/v1/é/{{ a }}/x{{a}}?q={{ a }}&k=1", "../a/b?c=d&e#f\r\n\"")
	f.Fuzz(func(t *testing.T, address, argument string) {
		compiled, problems := Compile(Definition{
			Method: "POST", URL: address, Parameters: map[string]Parameter{"a": {Required: true}},
			Headers: Fields{"X-A": "<{{ a }}>"}, Body: json.RawMessage(`{"a": "<{{ a }}>"}`),
		}, nil)
		if len(problems) > 0 || !fuzztest.IsText(argument) {
			return
		}
		plain, err := compiled.request(Call{Arguments: map[string]any{"a": "x"}})
		if err != nil {
			t.Fatalf("%q compiles, and cannot be called: %v", address, err)
		}
		got, err := compiled.request(Call{Arguments: map[string]any{"a": argument}})
		if err != nil {
			return
		}
		shape := func(u *url.URL) [3]any {
			return [3]any{u.Scheme + u.Host + u.Fragment, strings.Count(u.EscapedPath(), "/"), strings.Count(u.RawQuery, "&")}
		}
		var body map[string]string
		if shape(got.url) != shape(plain.url) || !httpguts.ValidHeaderFieldValue(got.header.Get("X-A")) ||
			json.Unmarshal(got.body, &body) != nil || body["a"] != "<"+argument+">" {
			t.Fatalf("%q with %q gave %s %q %s", address, argument, got.url, got.header, got.body)
		}
	})
}

// FuzzMask holds that a secret is hidden wherever it stands in an answer, plain or escaped.
func FuzzMask(f *testing.F) {
	f.Add(`{"url":"https:\/\/a?k=`, `a+b/c "d" é`, "&amp;%2")
	f.Fuzz(func(t *testing.T, before, secret, after string) {
		if secret = "zq" + secret + "qz"; !fuzztest.IsText(secret) || strings.Contains(before+after, "zq") {
			return
		}
		quoted, _ := json.Marshal(secret)
		for _, written := range []string{secret, url.QueryEscape(secret), url.PathEscape(secret), string(quoted)} {
			text := before + " " + written + " " + after
			fuzztest.Bounded(t, 4, len(text), func() {
				if shown := (masker{}).with(secret).hide(text); strings.Contains(shown, "zq") {
					t.Fatalf("%q shows in %q", secret, shown)
				}
			})
		}
	})
}
