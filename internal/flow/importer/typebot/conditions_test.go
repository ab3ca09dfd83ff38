package typebot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow/importer"
)

// A variable is compared alike whether its kind is known at import or only when it runs.
func TestComparisons(t *testing.T) {
	const unset = "null"
	cases := []struct {
		left, operator, right string
		want                  bool
	}{
		{`"Sim"`, "Equal to", "Sim", true},
		{`"Sim"`, "Equal to", "sim", false},
		{`5`, "Equal to", "5", true},
		{`5`, "Equal to", "5.0", false},
		{`5`, "Equal to", "{{five}}", true},
		{`true`, "Equal to", "true", true},
		{unset, "Equal to", "", false},
		{unset, "Equal to", "undefined", true},
		{unset, "Not equal", "a", true},
		{`"a"`, "Not equal", "a", false},
		{`"Bom DIA"`, "Contains", " dia ", true},
		{`"não"`, "Contains", "nao", false},
		{`"a"`, "Contains", "", false},
		{`"a"`, "Contains", "{{nothing}}", false},
		{`152`, "Contains", "{{five}}", true},
		{`"big fig"`, "Contains", "{{fruit}}", true},
		{unset, "Contains", "a", false},
		{`["fig", "lime"]`, "Contains", "fig", true},
		{`["fig", "lime"]`, "Contains", "Fi", false},
		{`["fig", "lime"]`, "Contains", "{{fruit}}", true},
		{`["fig", "lime"]`, "Does not contain", "fi", true},
		{unset, "Does not contain", "a", true},
		{`"Olá"`, "Starts with", "oL", true},
		{`"Olá"`, "Ends with", "ol", false},
		{`10`, "Greater than", "9", true},
		{`"10"`, "Greater than", "9", true},
		{`"007"`, "Less than", "8", true},
		{`"abc"`, "Greater or equal to", "3", true},
		{`"abc"`, "Greater than", "ab", true},
		{`["a", "b"]`, "Less or equal to", "1", false},
		{`10`, "Greater than", "{{five}}", true},
		{`"2027-03-09"`, "Less than", "2027-10-01", true},
		{unset, "Less than", "1", false},
		{`0`, "Is set", "", true},
		{`""`, "Is set", "", false},
		{`[]`, "Is empty", "", true},
		{unset, "Is empty", "", true},
		{`"AB12"`, "Matches regex", `/^[a-z]+\d+$/i`, true},
		{`"AB12"`, "Matches regex", `^[a-z]+`, false},
		{`"aa"`, "Matches regex", `^(?=a)(.)\1$`, true},
		{`"x5"`, "Matches regex", `{{five}}$`, true},
		{`"a"`, "Matches regex", `(`, false},
		{`"a"`, "Does not match regex", `\d`, true},
		{unset, "Does not match regex", `\d`, false},
		{`"a"`, "", "a", false},
	}
	for name, code := range map[string]string{"known": "%s", "computed": "return [%s][0]"} {
		var bot, variables, want strings.Builder
		for i, c := range cases {
			fmt.Fprintf(&variables, ", v%d", i)
			fmt.Fprintf(&bot, `
  Case %[1]d:
    - {type: Set variable, options: {variableId: v%[1]d, expressionToEvaluate: %[2]q}}
    - {type: Condition, items: [{to: Holds %[1]d, content: {comparisons: [{variableId: v%[1]d, comparisonOperator: %[3]q, value: %[4]q}]}}]}
    - "false"
    - {type: text input, to: Case %[5]d}
  Holds %[1]d:
    - "true"
    - {type: text input, to: Case %[5]d}`, i, fmt.Sprintf(code, c.left), c.operator, c.right, i+1)
			fmt.Fprintf(&want, "  - {say: %q, expect: {messages: [\"%v\"]}}\n", fmt.Sprintln(name, c.left, c.operator, c.right), c.want)
		}
		short := "version: '6'\nvariables: [five, nothing, fruit" + variables.String() + `]
groups:
  First:
    - {type: Set variable, options: {variableId: five, expressionToEvaluate: "5"}}
    - {type: Set variable, options: {variableId: fruit, expressionToEvaluate: '["fig", "pear"]'}, to: Case 0}` + bot.String()
		play(t, mustImport(t, importer.File{Name: "bot.json", Data: expand(t, "bot", []byte(short))}), []byte("name: all\nsteps:\n"+want.String()))
	}
}
