package resource_test

import (
	"bytes"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flowai/flowai/internal/resource"
)

func compileSchema(t *testing.T, kind string) *jsonschema.Schema {
	t.Helper()
	data, err := resource.Schema(kind)
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("schema.json")
}

func TestSchemaAgreesWithLoad(t *testing.T) {
	agent := func(fields string) string {
		return "{kind: Agent, name: a, model: m, instructions: Help., " + fields + "}"
	}
	cases := map[string]map[string]bool{
		resource.KindChannel: {
			channelYAML:                                    true,
			edit(channelYAML, `"001001"`, "1001"):          true,
			edit(channelYAML, "appSecret: app-secret", ""): true,
			edit(channelYAML, "whatsapp", "telegram"):      false,
			edit(channelYAML, "flow: hello", ""):           false,
			edit(channelYAML, "shop", "my shop"):           false,
			channelYAML + "messagesPerSecond: 0":           false,
			channelYAML + "colour: red":                    false,
		},
		resource.KindCommentRule: {
			commentRuleYAML + "links: true\nmoderate: hide": true,
			commentRuleYAML + "links: true\nmoderate: ban":  false,
		},
		resource.KindTool: {
			toolYAML:                                   true,
			edit(toolYAML, "POST", "SEND"):             false,
			edit(toolYAML, "integer", "whole"):         false,
			edit(toolYAML, "retries: 0", "retries: 9"): false,
		},
		resource.KindFormEndpoint: {
			"{kind: FormEndpoint, name: a, channel: shop, init: [{finish: {}}]}": true,
			"{kind: FormEndpoint, name: a, channel: shop, init: [{show: {}}]}":   false,
			"{kind: FormEndpoint, name: a, init: [{finish: {}}]}":                false,
		},
		resource.KindQueue: {
			"{kind: Queue, name: a}": true,
			"{kind: Queue, name: a, members: [a@b.example], rule: roundRobin, idleTimeout: 1h, survey: {question: Well?}}": true,
			"{kind: Queue, name: a, rule: random}":         false,
			"{kind: Queue, name: a, survey: {thanks: Ta}}": false,
			"{kind: Queue, name: a, messages: {hi: Hi}}":   false,
		},
		resource.KindCannedReply: {
			"{kind: CannedReply, name: hi, text: Hello}":       true,
			"{kind: CannedReply, name: hi}":                    false,
			"{kind: CannedReply, name: hi there, text: Hello}": false,
		},
		resource.KindBreak: {
			"{kind: Break, name: lunch, title: Lunch}": true,
			"{kind: Break, title: Lunch}":              false,
		},
		resource.KindWebhook: {
			webhookYAML: true,
			edit(webhookYAML, "url: https://crm.example/in", ""): false,
			edit(webhookYAML, "[ticket.*]", "[]"):                false,
			webhookYAML + "eventsPerSecond: 5":                   true,
			webhookYAML + "eventsPerSecond: -5":                  false,
		},
		resource.KindMCPServer: {
			mcpServerYAML: true,
			edit(mcpServerYAML, "url: https://crm.example/mcp", ""): false,
			mcpServerYAML + "maxResponseBytes: 5000000":             false,
			mcpServerYAML + "command: npx":                          false,
		},
		resource.KindKnowledge: {
			knowledgeYAML:                true,
			"{kind: Knowledge, name: a}": true,
			"{kind: Knowledge, name: a, documents: [a.pdf]}": false,
		},
		resource.KindAgent: {
			agent(""): true,
			agent("provider: p, fallbackModel: {model: n}, temperature: 0, tools: [{tool: t, bind: {id: contact.id}}, {server: s, allow: [a]}]"): true,
			agent("outcomes: [sold], collect: {size: {enum: [S, M]}}, limits: {steps: 3, time: 20s}, fallback: {queue: q}"):                      true,
			"{kind: Agent, name: a, model: m}":                                   false,
			"{kind: Agent, name: a, instructions: Help.}":                        false,
			agent("temperature: 3"):                                              false,
			agent("fallbackModel: {provider: p}"):                                false,
			agent("limits: {steps: 51}"):                                         false,
			agent("collect: {size: {type: list}}"):                               false,
			agent("media: {menu: {kind: paper, url: 'https://shop.example/m'}}"): false,
		},
		resource.KindProvider: {
			"{kind: Provider, name: a, baseUrl: 'https://llm.example/v1'}":                       true,
			"{kind: Provider, name: a, baseUrl: 'https://llm.example/v1', api: chat, apiKey: k}": true,
			"{kind: Provider, name: a, baseUrl: 'https://llm.example/v1', api: soap}":            false,
			"{kind: Provider, name: a}": false,
		},
		resource.KindModelPrice: {
			"{kind: ModelPrice, name: a, model: '*', input: 0.25, cachedInput: 0, output: 2}": true,
			"{kind: ModelPrice, name: a, model: m, input: -1}":                                false,
			"{kind: ModelPrice, name: a, input: 1}":                                           false,
		},
		resource.KindHours: {
			hoursYAML: true,
			edit(hoursYAML, "timezone: America/Sao_Paulo", ""): false,
		},
		resource.KindFlow: {
			flowYAML: true,
			flowYAML + "    outputConditions: [{when: true, next: greet}]":        true,
			edit(flowYAML, "kind: Flow", ""):                                      false,
			edit(flowYAML, "[One,", "[a, b, c,"):                                  true,
			edit(flowYAML, "input: {}", "  - {}"):                                 false,
			edit(flowYAML, "input: {}", "type: humanAttendance\n    priority: 5"): true,
			edit(flowYAML, "input: {}", "type: robot"):                            false,
		},
	}
	for _, kind := range resource.Kinds() {
		if len(cases[kind]) == 0 {
			t.Errorf("%s has no cases", kind)
		}
		schema := compileSchema(t, kind)
		for text, valid := range cases[kind] {
			var value any
			if err := yaml.Unmarshal([]byte(text), &value); err != nil {
				t.Fatal(err)
			}
			_, loadErr := load("a.yaml", text)
			if schemaErr := schema.Validate(value); (schemaErr == nil) != valid || (loadErr == nil) != valid {
				t.Errorf("want valid = %t; schema: %v; load: %v; in:\n%s", valid, schemaErr, loadErr, text)
			}
		}
	}
}
