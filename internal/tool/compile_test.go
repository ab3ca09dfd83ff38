package tool

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCompileRefuses(t *testing.T) {
	const oauth = `"oauth2": {"tokenUrl": "https://a.example/t", "clientId": "me", "clientSecret": "{{secrets.key}}"`
	for fields, want := range map[string]string{
		`"url": ""`:                                   "url: is required",
		`"url": "{{ id }}"`:                           "url: the scheme and host",
		`"url": "https://{{ id }}.a.example/"`:        "url: the scheme and host",
		`"url": "https://a.example{{ id }}"`:          "url: the scheme and host",
		`"url": "https://a.example:{{ id }}/"`:        "url: the scheme and host",
		`"url": "ftp://a.example/"`:                   "url: must be a URL",
		`"url": "https://a.example/#{{ id }}"`:        "url: must be a URL",
		`"url": "https://me:hunter2@a.example/"`:      "url: must not hold a user",
		`"url": "${BASE}/x"`:                          "url: must be written out",
		`"url": "https://a.example/{{ note }}"`:       `url: the parameter "note" is in the path`,
		`"url": "https://a.example/{{ id + 1 }}"`:     "url: a placeholder is",
		`"query": {"q": "{{ nope }}"}`:                `query.q: there is no parameter "nope"`,
		`"query": {"{{ id }}": "1"}`:                  "query.{{ id }}: a placeholder can be a value",
		`"headers": {"A": "Bearer ${hunter2}"}`:       "headers.A: only secrets read the environment",
		`"headers": {"host": "{{ id }}"}`:             "headers.host: belongs to the connection",
		`"headers": {"A": "1", "a": "2"}`:             "headers.a: is given twice",
		`"headers": {"A": "1\n2"}`:                    "headers.A: must be one line",
		`"method": "post"`:                            "method: must be one of",
		`"body": {}`:                                  "method: a GET sends no body",
		`"method": "PUT", "body": "{\"a\": 1}"`:       "body: must be a map",
		`"method": "PUT", "body": {"a": ["{{ x }}"]}`: "body.a.0: there is no parameter",
		`"body": {}, "form": {"a": "1"}`:              "form: a request has a body or a form",
		`"timeout": "10"`:                             "timeout: must be a duration",
		`"timeout": "2m"`:                             "timeout: must be a duration",
		`"retries": 6`:                                "retries: must be from 0 to 5",
		`"maxResponseBytes": 99999999`:                "maxResponseBytes: must be from",
		`"parameters": {"a-b": {}}`:                   "parameters.a-b: a parameter's name",
		`"parameters": {"a": {"type": "date"}}`:       "parameters.a.type: must be one of",
		`"parameters": {"a": {"default": []}}`:        "parameters.a.default: must be of type string",
		oauth + `, "clientSecret": "hunter2"}`:        "oauth2.clientSecret: must be",
		oauth + `, "clientId": "{{ id }}"}`:           "oauth2.clientId: may use secrets",
		oauth + `, "tokenUrl": "https://{{id}}/"}`:    "oauth2.tokenUrl: must be written out",
		oauth + `}, "headers": {"authorization": ""}`: "oauth2: sets the Authorization header",
	} {
		_, problems := Compile(parse(t, `{"url": "https://a.example", "parameters": {"id": {"required": true}, "note": {}}, `+fields+`}`), nil)
		if len(problems) != 1 {
			t.Errorf("%s: got %v; want %s", fields, problems, want)
			continue
		}
		if got := strings.Join(problems[0].Path, ".") + ": " + problems[0].Message; !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s; want %s", fields, got, want)
		}
	}
}

func TestArgumentsTakeTheirTypes(t *testing.T) {
	for _, c := range []struct {
		kind        string
		given, want any // want is nil for a refusal
	}{
		{"string", 12, "12"}, {"string", 1e21, "1000000000000000000000"}, {"string", []any{}, nil},
		{"integer", "42", 42}, {"integer", 3.0, 3}, {"integer", 3.5, nil}, {"integer", "042", nil}, {"integer", true, nil},
		{"number", "1.5", 1.5}, {"number", "1,5", nil}, {"boolean", "true", true}, {"boolean", 1, nil},
		{"any", "7", "7"}, {"any", []string{"a"}, []any{"a"}},
		{"array", []string{"a"}, []any{"a"}}, {"array", "[]", nil}, {"object", map[string]int{"a": 1}, map[string]any{"a": 1}},
	} {
		compiled, _ := Compile(Definition{URL: "https://a.example", Parameters: map[string]Parameter{"p": {Type: c.kind}}}, nil)
		got, err := compiled.bind(map[string]any{"p": c.given})
		if (err != nil) != (c.want == nil) || !cmp.Equal(got["p"], c.want) {
			t.Errorf("%#v as %s: got %#v, %v; want %#v", c.given, c.kind, got["p"], err, c.want)
		}
	}
}

func TestCheckAndSampleNeedNoSecrets(t *testing.T) {
	compiled, _ := Compile(parse(t, `{"url": "https://a.example/{{ secrets.key }}/{{ id }}", "parameters": {"id": {"required": true}}, "sample": {"n": 1}}`), nil)
	for want, arguments := range map[string]map[string]any{
		"<nil>":                          {"id": 1},
		`the parameter "id" is required`: {"id": nil},
		`the tool has no parameter "di"`: {"di": 1},
	} {
		if got := fmt.Sprint(compiled.Check(arguments)); got != want {
			t.Errorf("got %s; want %s", got, want)
		}
	}
	if got, ok := compiled.Sample(); !ok || !cmp.Equal(got, map[string]any{"n": 1}) {
		t.Errorf("sample: %v, %t", got, ok)
	}
	if _, err := compiled.request(Call{}); fmt.Sprint(err) != `the secret "key" has no value` {
		t.Errorf("a request without its secret: %v", err)
	}
}
