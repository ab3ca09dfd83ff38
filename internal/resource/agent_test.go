package resource_test

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/resource"
)

func TestAnAgentsMistakesAreNamed(t *testing.T) {
	const agent = "kind: Agent\nname: a\nmodel: m\ninstructions: Help.\n"
	const orders = "\n---\n{kind: Tool, name: orders, url: 'https://shop.example/{{ id }}', parameters: {id: {type: string, required: true}}}"
	const price = "{kind: ModelPrice, model: m, name: "
	for text, want := range map[string]string{
		agent + "tools: [{tool: orders}]" + orders:                                "",
		agent + "tools: [{tool: orders, bind: {who: contact.id}}]" + orders:       `has no parameter "who"`,
		agent + "tools: [{tool: orders, bind: {id: nobody.id}}]" + orders:         "a.yaml:5: tools.0.bind.id",
		agent + "tools: [{tool: orders}]":                                         "a.yaml:5: tools.0.tool",
		agent + "tools: [{server: crm}]":                                          "list under allow",
		agent + "tools: [{tool: handToQueue}]":                                    "built-in",
		agent + "provider: other":                                                 "a.yaml:5: provider",
		agent + "agents: [a]":                                                     "to itself",
		agent + "agents: [b]":                                                     "a.yaml:5: agents.0",
		agent + "fallback: {queue: support}":                                      "a.yaml:5: fallback.queue",
		agent + "quiet: 2m":                                                       "quiet: must be at most 1m",
		"{kind: Flow, name: f, start: ai, blocks: {ai: {type: agent, agent: b}}}": "blocks.ai.agent",
		"{kind: Provider, name: p, baseUrl: llm.example}":                         "baseUrl",
		price + "a, provider: p}":                                                 "provider",
		price + "a}\n---\n" + price + "b}":                                        "model",
	} {
		documents, err := load("a.yaml", text)
		if err == nil {
			_, err = resource.Resolve(documents, nil)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v in:\n%s", want, err, text)
		}
	}
}
