package llm_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

func shown(reply llm.Reply) string {
	if reply.Failure != nil {
		return reply.Failure.Message
	}
	if len(reply.Calls) == 0 {
		return reply.Text + reply.Refusal
	}
	arguments, _ := json.Marshal(reply.Calls[0].Arguments)
	return reply.Calls[0].Name + " " + string(arguments)
}

func TestTheSimulatedModelUsesWhatIsOnOffer(t *testing.T) {
	tool := func(name, description, properties, required string) llm.Tool {
		return llm.Tool{Name: name, Description: description, Parameters: json.RawMessage(`{"properties":{` + properties + `},"required":[` + required + `]}`)}
	}
	tools := []llm.Tool{
		tool("endAgentSession", "End.", `"outcome":{"enum":["done","cancelled"]}`, ""),
		tool("handToQueue", "Hand over.", `"queue":{"enum":["support","billing"]}`, ""),
		tool("handToAgent", "Hand over.\nsales: Preços e promoções.", `"agent":{"enum":["sales"]}`, ""),
		tool("setVariables", "Save.", `"size":{"enum":["small","large"]},"age":{"type":"integer"}`, ""),
		tool("searchKnowledge", "Search.", "", ""),
		tool("findOrder", "Says where the customer's parcel is.", `"id":{"type":"integer"}`, `"id"`),
		tool("book", "", `"name":{"type":"string"},"day":{"type":"string"}`, `"name","day"`),
	}
	user := func(text string) llm.Item { return llm.Item{Kind: llm.User, Text: text} }
	output := func(name, text string) llm.Item { return llm.Item{Kind: llm.Output, Name: name, Text: text} }
	asked := llm.Item{Kind: llm.Assistant, Text: "(simulated model) To call `book`, I need: name, day."}
	for want, items := range map[string][]llm.Item{
		`findOrder {"id":42}`:                       {user("Where are my orders?"), user("It is 42.")},
		"To call `findOrder`, I need: id":           {user("my parcel")},
		"`findOrder` answered:\n```\nlate":          {user("order 42"), output("findOrder", "late")},
		asked.Text:                                  {user("book")},
		`book {"day":"Monday","name":"Ana Lima"}`:   {user("book"), asked, user("Ana Lima, Monday")},
		`book {"day":"9/3","name":"Ana"}`:           {user("book 9/3 for name: Ana")},
		`handToAgent {"agent":"sales"}`:             {user("qual o preco?")},
		`searchKnowledge {"query":"qual o preco?"}`: {user("qual o preco?"), output("handToAgent", "You are now sales.")},
		`"queue":"support"`:                         {user("Um atendente, sobre o order 42")},
		`"queue":"billing"`:                         {user("a person from billing")},
		`"outcome":"done"`:                          {user("Obrigada, tchau!")},
		`"outcome":"cancelled"`:                     {user("cancel it, thanks")},
		`setVariables {"age":30,"size":"large"}`:    {user("Large, age: 30")},
		"(simulated model) Saved.":                  {user("Large"), output("setVariables", "Saved.")},
		`searchKnowledge {"query":"what hours?"}`:   {user("[Notes:]\nAsked for a person."), user("what hours?")},
		"From faq.md:\n> 9 to 5\n> daily":           {user("hours?"), output("searchKnowledge", `[{"document":"faq.md","text":"9 to 5\ndaily"}]`)},
		"Try: support, billing, sales, findOrder":   {user("hours?"), output("searchKnowledge", "Nothing was found.")},
		`book "{\"day\": 1}"`:                       {user(`!call book {"day": 1}`)},
		"A simulated failure":                       {user("!fail")},
		"A simulated refusal":                       {user("!refuse")},
	} {
		if got := shown(llm.Simulated(t.Context(), llm.Request{Tools: tools, Items: items})); !strings.Contains(got, want) {
			t.Errorf("%v: want %s, got %s", items, want, got)
		}
	}
	for instructions, want := range map[string]string{
		"Summarise this for whoever will reply.": "(simulated model) In place of a summary, the last lines: Hi / It broke",
		"Suggest a reply, given the summary.":    "(simulated model) Thank you for waiting. I am looking into this: It broke",
	} {
		if got := shown(llm.Simulated(t.Context(), llm.Request{Instructions: instructions, Items: []llm.Item{user("Hi\nIt broke")}})); got != want {
			t.Errorf("%s: got %s", instructions, got)
		}
	}
}
