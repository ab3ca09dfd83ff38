package flow_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

func TestTemplates(t *testing.T) {
	variables := flow.Values{
		"count": 2, "len": 3, "max": 4, "first": "f", "date": "d", "type": "t", "now": "n", "string": 2e6,
		"items": []any{1, 2, 3}, "endereço": "Rua A", "nothing": nil,
	}
	for text, want := range map[string]string{
		`{{count}}{{ len }}{{ max }}{{ first }}{{ date }}{{ type }}{{ now }}`: "234fdtn",
		`{{ count(items, # >= count) + len(items) * len }}`:                   "11",
		`{{ max(max, 9) }} {{ items | first() }} {{ string(string) }}`:        "9 1 2000000",
		`{{ "{{" }} name }}`:                                      "{{ name }}",
		`{{ "}}" + '}}' + "\"}}" }}`:                              `}}}}"}}`,
		"{{ `\\` }}":                                              `\`,
		`{{ {a: {b: 7}}.a.b }} {{ {a: {b: "<"}}}}`:                `7 {"a":{"b":"<"}}`,
		`it's {one} {{ endereço }}`:                               "it's {one} Rua A",
		`{{ 2000000 / 2 }} {{ 2000001 / 2 }} {{ 1 / 10000000 }}`:  "1000000 1000000.5 0.0000001",
		`{{ string(2000000 / 2) }}`:                               "1000000",
		`[{{ nothing }}] {{ nothing ?? "-" }} {{ 1 < 2 }}`:        "[] - true",
		`{{ map(items, # * 2) }} {{ sum(filter(items, # > 1)) }}`: "[2,4,6] 5",
		`{{ sortBy(items, -#) }} {{ any(items, # == 3) }}`:        "[3,2,1] true",
	} {
		turn, err := mustCompile(t, sending(text, variables)).Run(nil, says("hi"))
		if err != nil || len(turn.Messages) != 1 || turn.Messages[0].Text != want {
			t.Errorf("%s gave %v, %v; want %s", text, turn.Messages, err, want)
		}
	}
}

func TestRefusedExpressions(t *testing.T) {
	for source, want := range map[string]string{
		`now()`:                         "now is not available",
		`date("2026-01-01")`:            "date is not available",
		`timezone("Local")`:             "timezone is not available",
		`keys({a: 1})`:                  "keys is not available",
		`now`:                           `unknown variable "now"`,
		`count + 1`:                     `unknown variable "count"`,
		`$env`:                          `unknown variable "$env"`,
		`shout(input.text)`:             "no function shout",
		`let a = 1; a`:                  "let is not available",
		`contact.email`:                 "email",
		`input.text + 1`:                "mismatched types",
		`input.text matches "("`:        "regexp",
		strings.Repeat("1+", 300) + "1": "exceeds maximum allowed nodes",
	} {
		_, problems := flow.Compile(sending("{{ "+source+" }}", nil))
		if len(problems) != 1 || !strings.Contains(problems[0].Message, want) || strings.Contains(problems[0].Message, "\n") {
			t.Errorf("%s gave %q; want one line with %q", source, problems, want)
		}
	}
}

func TestErrorsGiveTheCauseButNotTheCustomersWords(t *testing.T) {
	const private = "(private"
	for source, want := range map[string]string{
		`int(input.text)`:              "not a number",
		`float(input.text)`:            "not a number",
		`"a" matches input.text`:       "not a regular expression",
		`nothing[input.text]`:          "no such field",
		`items[len(input.text)]`:       "no item at that index",
		`input.text + one`:             "invalid operation: string + int",
		`len(one)`:                     "invalid argument for len (type int)",
		`one % (one - 1)`:              "division by zero",
		`one / 0`:                      "division by zero",
		`sort(items, input.text)`:      "not of the type",
		`repeat(input.text, 100000)`:   "costs more than",
		`len(1..100000)`:               "costs more than",
		`all(many, all(many, # == 0))`: "costs more than",
	} {
		many := make([]int, 200)
		variables := flow.Values{"one": 1, "nothing": nil, "items": []any{1}, "many": many}
		_, err := mustCompile(t, sending("{{ "+source+" }}", variables)).Run(nil, says(private))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `block "a"`) ||
			strings.Contains(err.Error(), private) {
			t.Errorf("%s gave %v; want the block and %q", source, err, want)
		}
	}
}
