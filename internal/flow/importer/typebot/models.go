package typebot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// provider is a service with OpenAI's API for chat completions. Anthropic has one too.
type provider struct{ name, baseURL, model string }

func providerOf(stepType string) (provider, bool) {
	p, known := map[string]provider{
		"openai":      {"OpenAI", "https://api.openai.com/v1", "gpt-4o-mini"},
		"OpenAI":      {"OpenAI", "https://api.openai.com/v1", "gpt-4o-mini"},
		"anthropic":   {"Anthropic", "https://api.anthropic.com/v1", ""},
		"mistral":     {"Mistral", "https://api.mistral.ai/v1", ""},
		"groq":        {"Groq", "https://api.groq.com/openai/v1", ""},
		"open-router": {"OpenRouter", "https://openrouter.ai/api/v1", ""},
		"together-ai": {"Together", "https://api.together.xyz/v1", ""},
		"deepseek":    {"DeepSeek", "https://api.deepseek.com", ""},
		"perplexity":  {"Perplexity", "https://api.perplexity.ai", ""},
	}[stepType]
	return p, known
}

type modelOptions struct {
	Action, Task, Model, BaseURL string
	SystemMessage, Prompt        string
	Temperature, MaxTokens       scalar
	AdvancedSettings             struct{ Temperature scalar }
	Messages                     []modelMessage
	Tools                        []json.RawMessage
	ResponseMapping              []struct{ Item, ValueToExtract, VariableID string }
	VariablesToExtract           []struct {
		VariableID, Type, Description string
		Values                        []string
	}
}

type modelMessage struct {
	Role, DialogueVariableID, StartsBy string
	Content                            json.RawMessage
}

// modelTool is the Tool by which all the bots call one provider.
type modelTool struct {
	name     string
	keyIsSet bool
}

// askModel calls the model with a Tool. An Agent would talk to the customer
// itself, where Typebot only puts the answer in a variable.
func (c *converter) askModel(p provider) error {
	var o modelOptions
	if err := decode(c.step.Options, &o); err != nil {
		return err
	}
	action := cmp.Or(o.Action, o.Task)
	extracts := action == "Generate variables"
	if !extracts && !strings.EqualFold(action, "Create chat completion") && !strings.EqualFold(action, "Create Chat Message") {
		c.leaveOut(fmt.Sprintf("%s's action %q is not supported, and was left out.", p.name, importer.Shorten(action, 60)), "Hand over to an Agent here, or call a Tool.")
		return nil
	}
	if o.Model == "" {
		c.todo("The block names no model.", fmt.Sprintf("See that %q, in the Tool's arguments, is the one that you want.", p.model))
	}
	if len(o.Tools) > 0 {
		c.todo("The functions that the model could call were left out.", "Hand over to an Agent that has them as Tools.")
	}
	call := &flow.CallTool{Name: c.modelTool(p, o.BaseURL), With: flow.Values{"model": c.expression(cmp.Or(o.Model, p.model)).code}}
	for parameter, written := range map[string]scalar{"temperature": cmp.Or(o.Temperature, o.AdvancedSettings.Temperature), "maxTokens": o.MaxTokens} {
		if literal, ok := plainNumber(string(written)); ok {
			call.With[parameter] = literal.assigned()
		} else if name := loneVariable(string(written)); c.declared[name] {
			call.With[parameter] = "asNumber(" + c.named(name).code + ")"
		}
	}
	if extracts {
		c.extract(call, o)
		return nil
	}
	call.With["messages"] = c.messages(o)
	var mappings []mapping
	for _, m := range o.ResponseMapping {
		item := strings.ToLower(cmp.Or(m.Item, m.ValueToExtract, "Message content"))
		if counted, isUsage := strings.CutSuffix(item, " tokens"); isUsage {
			mappings = append(mappings, mapping{m.VariableID, "data.usage." + importer.Identifier(counted) + "_tokens"})
		} else if item == "message content" {
			mappings = append(mappings, mapping{m.VariableID, "data.choices[0].message.content"})
		} else {
			c.todo(fmt.Sprintf("%q is not saved from the model's answer.", importer.Shorten(item, 60)), "Pick it from the Tool's answer.")
		}
	}
	c.callTool(call, mappings)
	return nil
}

func messageOf(role string, content value) string {
	return fmt.Sprintf("[{role: %s, content: %s}]", importer.Quote(role), content.code)
}

// messages is an expression for the conversation that the model is given.
func (c *converter) messages(o modelOptions) string {
	var lists []string
	if o.SystemMessage != "" {
		lists = append(lists, messageOf("system", c.longText(o.SystemMessage)))
	}
	for _, m := range o.Messages {
		var content string
		var sequence struct{ UserMessagesVariableID, AssistantMessagesVariableID string }
		switch {
		case m.Role == "Dialogue":
			first, second := `"user"`, `"assistant"`
			if m.StartsBy == "assistant" {
				first, second = second, first
			}
			dialogue := c.get(m.DialogueVariableID)
			if dialogue.kind&(list|anything) != 0 {
				c.forgetOldest(dialogue.code)
			}
			lists = append(lists, fmt.Sprintf("map(%s, ({role: #index %% 2 == 0 ? %s : %s, content: #}))", dialogue.items().code, first, second))
		case decode(m.Content, &content) == nil:
			if content != "" {
				lists = append(lists, messageOf(m.Role, c.longText(content)))
			}
		case decode(m.Content, &sequence) == nil:
			lists = append(lists, c.sequence(c.get(sequence.UserMessagesVariableID), c.get(sequence.AssistantMessagesVariableID)))
		}
	}
	if len(lists) <= 1 {
		return cmp.Or(strings.Join(lists, ""), "[]")
	}
	return "concat(\n  " + strings.Join(lists, ",\n  ") + "\n)"
}

// sequence keeps the conversation that the older block had in two variables,
// which here hold only their last messages. Emptying the model's starts it afresh.
func (c *converter) sequence(user, assistant value) string {
	history := c.own("history")
	earlier := fmt.Sprintf("%s == nil ? [] : concat(%s ?? [], %s)", assistant.code, history, messageOf("assistant", assistant.shown()))
	c.needs = append(c.needs, flow.Action{Set: flow.Values{history: "concat(" + earlier + ", " + messageOf("user", user.shown()) + ")"}})
	c.forgetOldest(history)
	return history
}

// forgetOldest keeps a long talk with a model within what a session may hold.
// Messages go in pairs, as their places tell their roles.
func (c *converter) forgetOldest(variable string) {
	const kept = 3 * flow.MaxStateBytes / 8 // two of them fit
	c.needs = append(c.needs, flow.Action{When: fmt.Sprintf(`type(%s) == "array" && len(%[1]s) > 2`, variable), Script: &flow.Script{
		With: flow.Values{"messages": variable}, Save: variable,
		Source: fmt.Sprintf(`const sizes = messages.map(m => unescape(encodeURIComponent(JSON.stringify(m))).length + 1)
let size = sizes.reduce((a, b) => a + b), first = 0
for (; size > %d && first + 2 < sizes.length; first += 2) size -= sizes[first] + sizes[first + 1]
return messages.slice(first)`, kept),
	}})
	c.remark(fmt.Sprintf("Once the dialogue passes %d KiB, its oldest messages are forgotten.", kept>>10))
}

// extract asks for the variables as JSON, and saves those that come.
func (c *converter) extract(call *flow.CallTool, o modelOptions) {
	instructions, values := "Answer with a JSON object and nothing else. Leave out a field whose value is not known. The fields:", flow.Values{}
	call.Save, call.SaveStatus = c.own("response"), c.own("status")
	for _, v := range o.VariablesToExtract {
		if name := c.put(v.VariableID, anything); name != "" {
			instructions += strings.TrimRight(fmt.Sprintf("\n- %s (%s): %s", name, cmp.Or(strings.Join(v.Values, " or "), v.Type, "string"), v.Description), ": ")
			values[name] = fmt.Sprintf("jsonValue(%s, %s) ?? %s", call.Save, importer.Quote(name), name)
		}
	}
	call.With["messages"] = "concat(" + messageOf("system", quoted(instructions)) + ", " + messageOf("user", c.longText(o.Prompt)) + ")"
	call.With["format"] = map[string]any{"type": "json_object"}
	call.Pick = `parseJSON(jsonText(result, "choices.0.message.content"))`
	c.act(flow.Action{Tool: call})
	c.set(values)
}

func (c *converter) modelTool(p provider, baseURL string) string {
	if origin.MatchString(baseURL) {
		p.baseURL = strings.TrimRight(baseURL, "/")
	}
	keyName := strings.ToUpper(p.name) + "_API_KEY"
	key, _ := c.job.Value(c.flow.File, keyName)
	t := c.models[p.baseURL]
	if t == nil {
		secret, kept := importer.Secret(key)
		t = &modelTool{name: c.job.Name(resource.KindTool, p.name+" chat"), keyIsSet: kept}
		c.models[p.baseURL] = t
		c.job.Add(&resource.Tool{Name: t.name, Secrets: map[string]resource.Secret{"key": secret}, Definition: tool.Definition{
			Description: "Asks " + p.name + " for a chat completion.", Method: "POST", URL: p.baseURL + "/chat/completions", Timeout: "60s",
			Headers: tool.Fields{"Authorization": "Bearer {{ secrets.key }}"},
			Parameters: map[string]tool.Parameter{
				"model": {Required: true}, "messages": {Type: "array", Required: true},
				"temperature": {Type: "number"}, "maxTokens": {Type: "integer"}, "format": {Type: "object"},
			},
			Body: json.RawMessage(`{"model":"{{ model }}","messages":"{{ messages }}","temperature":"{{ temperature }}",` +
				`"max_tokens":"{{ maxTokens }}","response_format":"{{ format }}"}`),
			Sample: json.RawMessage(`{"choices":[{"message":{"role":"assistant","content":"(a sample of the model's answer)"}}]}`),
		}})
	}
	if !t.keyIsSet {
		c.todo("An export does not have the key to "+p.name+".", fmt.Sprintf("Put it in the secret of the Tool %s, or hand over to an Agent instead.", t.name))
	}
	return t.name
}
