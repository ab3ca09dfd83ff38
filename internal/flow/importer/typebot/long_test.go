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

func TestALongTalkWithAModelGoesOn(t *testing.T) {
	result := mustImport(t, importer.File{Name: "bot.json", Data: expand(t, "bot", []byte(`
version: "6"
variables: [question, answer, history]
groups:
  Chat:
    - {type: text input, options: {variableId: question}}
    - {type: Set variable, options: {variableId: history, type: Append value(s), item: "{{question}}"}}
    - {type: openai, options: {action: Create chat completion, messages: [{role: Dialogue, dialogueVariableId: history}], responseMapping: [{variableId: answer}]}}
    - {type: Set variable, options: {variableId: history, type: Append value(s), item: "{{answer}}"}}
    - type: OpenAI
      options: {task: Create chat completion, messages: [{role: sequence, content: {userMessagesVariableId: question, assistantMessagesVariableId: answer}}]}
    - {type: Set variable, options: {variableId: question, expressionToEvaluate: "{{history}}[0]"}}
    - {type: text, content: {plainText: "{{question}}"}, to: Chat}`))})
	turns := strings.Repeat("{say: Why, expect: {messages: [Why]}}, ", 30)
	play(t, result, fmt.Appendf(nil, "name: long\ntools: {openai-chat: {body: {choices: [{message: {content: %s}}]}}}\nsteps: [{say: Hi}, %s]", strings.Repeat("語", 1000), turns))
}

func TestCodeThatIsNotCompiledIsAToDo(t *testing.T) {
	short := "version: '6'\nvariables: [a]\ngroups: {G: [{type: Set variable, options: {variableId: a, expressionToEvaluate: '1" + strings.Repeat("&&1", 40) + "'}}]}"
	if report := mustImport(t, importer.File{Name: "bot.json", Data: expand(t, "bot", []byte(short))}).Report(); !strings.Contains(report, "not JavaScript that can run here") {
		t.Error(report)
	}
}
