package typebot_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/flow/importer"
)

func TestWhatIsTooLongForOneExpression(t *testing.T) {
	page := strings.Repeat("A `rule` \\n ${x}. ", 200)
	var keywords []string
	for i := range 100 {
		keywords = append(keywords, fmt.Sprintf("{variableId: name, comparisonOperator: Contains, value: word%d.}", i))
	}
	short := fmt.Sprintf(`
version: "6"
variables: [name, prompt]
groups:
  Ask:
    - Name?
    - {type: text input, options: {variableId: name}}
    - {type: Condition, items: [{to: Known, content: {logicalOperator: OR, comparisons: [%s]}}]}
  Known:
    - {type: Set variable, options: {variableId: prompt, expressionToEvaluate: %q}}
    - "{{prompt}}"`, strings.Join(keywords, ", "), strings.Repeat(page+"{{name}}", 4))
	result := mustImport(t, importer.File{Name: "bot.json", Data: expand(t, "bot", []byte(short))})
	play(t, result, fmt.Appendf(nil, "name: long\nsteps: [{say: Hi}, {say: word99., expect: {messages: [%q]}}]", strings.Repeat(page+"word99.", 4)))
}
