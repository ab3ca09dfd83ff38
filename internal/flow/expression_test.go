package flow_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow"
)

func TestTemplates(t *testing.T) {
	variables := flow.Values{
		"count": 2, "len": 3, "max": 4, "first": "f", "date": "d", "type": "t", "string": 2e6,
		"items": []any{1, 2, 3}, "endereço": "Rua A", "nothing": nil,
	}
	for text, want := range map[string]string{
		`{{count}}{{ len }}{{ max }}{{ first }}{{ date }}{{ type }}`:   "234fdt",
		`{{ count(items, # >= count) + len(items) * len }}`:            "11",
		`{{ max(max, 9) }} {{ items | first() }} {{ string(string) }}`: "9 1 2000000",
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
		if got := firstReply(t, sending(text, variables), "hi"); got != want {
			t.Errorf("%s gave %s; want %s", text, got, want)
		}
	}
}

func TestFunctions(t *testing.T) {
	for _, c := range []struct{ locale, zone, text, want string }{
		{"", "", `{{ now }} {{ dateOf(now) }} {{ hour(now) }} {{ weekday(now) }}`, "2027-03-09T10:00:00-03:00 2027-03-09 10 2"},
		{"", "Asia/Tokyo", `{{ now }} {{ dateOf("2027-03-09T20:00:00Z") }}`, "2027-03-09T22:00:00+09:00 2027-03-10"},
		{"", "", `{{ addTime("2027-02-28", "1d") }} {{ now | addTime("-1d2h") }}`, "2027-03-01 2027-03-08T08:00:00-03:00"},
		{"", "America/New_York", `{{ addTime("2027-03-13 09:00", "1d") }}`, "2027-03-14T09:00:00-04:00"},
		{"", "", `{{ dateOf("2018-11-04") }}`, "2018-11-04"}, // a day that had no midnight
		{"", "", `{{ daysBetween(now, "2027-03-10") }} {{ minutesBetween(now, "2027-03-09T09:15") }}`, "1 -45"},
		{"", "", `{{ formatDate(now) }} {{ formatNumber(1234.5, 2) }} {{ formatMoney(3) }}`, "09/03/2027 1.234,50 R$ 3,00"},
		{"", "", `{{ inUTC(now) }} {{ unixTime("1970-01-02T00:00:00Z") }} [{{ plain(" NÃO!") }}]`, "2027-03-09T13:00:00Z 86400 [ nao!]"},
		{"", "", `{{ editDistance("ação", "acao") }} {{ editDistance("kitten", "sitting") }} {{ editDistance("", "ab") }}`, "2 3 2"},
		{"", "", `{{ matchesPattern("olá!", "\\bolá\\b") }} {{ matchesPattern("111", "^(?!(.)\\1+$)") }}`, "true false"},
		{"", "", `{{ parseJSON('{"a": [7]}').a[0] + 1 }} [{{ parseJSON('1, "b": 2') }}] {{ jsonText([1, "a"]) + jsonText(nil) }}`, `8 [] [1,"a"]`},
		{"", "", `{{ map(["a", "a.z.0", "a.b", "a.z.1", "a.z.0.x"], jsonText('{"a": {"z": ["é"], "b": 1.50}}', #)) }}`, `["{\"z\":[\"é\"],\"b\":1.50}","é","1.50","",""]`},
		{"", "", `{{ decodeURL("S%C3%A3o%20Paulo+") }} {{ decodeURL("100%") }}`, "São Paulo+ 100%"},
		{"", "", `{{ randomInt(1) }} {{ uuid() != uuid() }} {{ uuid() matches "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$" }}`, "0 true true"},
		{"en-US", "", `{{ formatDate(now) }} {{ formatNumber(1234.5, 2) }} {{ formatMoney(3) }}`, "03/09/2027 1,234.50 $3.00"},
		{"", "", `{{ isOpen("office") }} {{ isOpen("office", "2027-03-13 10:00") }}`, "true false"},
		{"", "", `{{ nextOpen("office", "2027-03-13") }}`, "2027-03-15T08:00:00-03:00"},
		{"", "", `{{ fold("NÃO!") }} {{ channel.name }} {{ channel.type }} [{{ error.message }}{{ input.media?.id }}]`, "nao main whatsapp []"},
		{"", "", `{{ [asText(2e6), asText(nil), asText(true), asText({a: 1}), asText([1, nil, [2]])] }}`, `["2000000",null,"true","{\"a\":1}",["1",null,"[2]"]]`},
		{"", "", `{{ map([" 007.5 ", "-3", 4, "", "1,5", "0x10", "Inf", "1e999", nil, [1]], asNumber(#)) }}`, "[7.5,-3,4,null,null,null,null,null,null,null]"},
		{"", "", `{{ map(["42", "0.5", "true", "null", "007", "+55", "12345678901234567", "[1]", "", 3], asValue(#)) }}`, `[42,0.5,true,null,"007","+55","12345678901234567","[1]","",3]`},
		{"", "", `{{ map(["a.1.n", "a.*.n", "a.*.t", "a.9.n", "a.0.n.x", "b.*"], jsonValue({a: [{n: 1, t: [5, 6]}, {n: 2}], b: "x"}, #)) }}`, "[2,[1,2],[5,6,null],null,null,null]"},
		{"", "", `{{ map(["3, 1", "CHÁ e 1", "plan 2 plus", "plan 2, cha", "chave 9", ""], findChoices(#, ["Plan 2", "Plan 2 plus", "Chá"])) }}`, "[[0,2],[0,2],[1],[0,2],[],[]]"},
		{"", "", `{{ flatten([1, [2, [3]], []]) }}`, "[1,2,3]"},
		{"", "", `{{ contact.fields.plan }} {{ "vip" in contact.tags }} {{ len(contact.tags) }}`, " false 0"},
	} {
		d := sending(c.text, nil)
		d.Locale, d.Timezone = c.locale, c.zone
		if got := firstReply(t, d, "hi"); got != c.want {
			t.Errorf("%s gave %q; want %q", c.text, got, c.want)
		}
	}
}

func TestRefusedExpressions(t *testing.T) {
	for source, want := range map[string]string{
		`now()`:                         "now is not available",
		`date("2026-01-01")`:            "date is not available",
		`timezone("Local")`:             "timezone is not available",
		`keys({a: 1})`:                  "keys is not available",
		`item`:                          `unknown variable "item"`,
		`hour()`:                        "too few arguments for hour",
		`hour(now, now)`:                "too many arguments for hour",
		`isOpen(input.text)`:            "must be written out",
		`input.text.size()`:             "no function",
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
		`hour(input.text)`:             "not a time",
		`addTime(now, input.text)`:     "a duration is written like",
		`formatDate(now, input.text)`:  "the style is",
		`formatMoney(input.text)`:      "argument 1 is not a number",
		`formatNumber(1, 99)`:          "from 0 to 10 decimals",
		`fold(one)`:                    "argument 1 is not text",
		`isOpen("never")`:              `no Hours resource "never"`,
		`len(1..100000)`:               "costs more than",
		`all(many, all(many, # == 0))`: "costs more than",
	} {
		many := make([]int, 200)
		variables := flow.Values{"one": 1, "nothing": nil, "items": []any{1}, "many": many}
		got := firstReply(t, sending("{{ "+source+" }}", variables), private)
		if !strings.HasPrefix(got, `frozen: block "a"`) || !strings.Contains(got, want) || strings.Contains(got, private) {
			t.Errorf("%s gave %s; want the block and %q", source, got, want)
		}
	}
}
