package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
)

const geminiHost = "generativelanguage.googleapis.com"

var (
	openAIHostPattern = regexp.MustCompile(`(^|\.)(api\.openai\.com|openai\.azure\.com)$`)
	// These models refuse max_tokens, behind whatever proxy.
	openAIModelPattern = regexp.MustCompile(`^(gpt-[5-9]|o\d)`)
)

type chatRequest struct {
	Model               string   `json:"model"`
	Messages            []object `json:"messages"`
	Tools               []object `json:"tools,omitempty"`
	MaxTokens           int      `json:"max_tokens,omitempty"`
	MaxCompletionTokens int      `json:"max_completion_tokens,omitempty"`
	ReasoningEffort     string   `json:"reasoning_effort,omitempty"`
	Temperature         *float64 `json:"temperature,omitempty"`
	PromptCacheKey      string   `json:"prompt_cache_key,omitempty"`
	SafetyIdentifier    string   `json:"safety_identifier,omitempty"`
}

type chatAnswer struct {
	Error   *problem
	Usage   usage
	Choices []struct {
		Error        *problem
		FinishReason string `json:"finish_reason"`
		Message      chatMessage
	}
}

type chatMessage struct {
	extras
	Content   content
	Refusal   string
	ToolCalls []struct {
		extras
		ID       string
		Function struct {
			Name      string
			Arguments loose
		}
	} `json:"tool_calls"`
}

// extras are the fields that one server or another demands back with its calls.
type extras struct {
	Gemini     *json.RawMessage `json:"extra_content,omitempty"`
	DeepSeek   *json.RawMessage `json:"reasoning_content,omitempty"`
	OpenRouter *json.RawMessage `json:"reasoning_details,omitempty"`
	LiteLLM    *json.RawMessage `json:"thinking_blocks,omitempty"`
}

// kept is the Raw of a call. The first call of a message keeps the message's extras too.
type kept[T any] struct {
	Message T `json:"message,omitzero"`
	Call    T `json:"call,omitzero"`
}

func (c *client) complete(ctx context.Context, request Request) (Response, error) {
	var answer chatAnswer
	if err := c.postJSON(ctx, "chat/completions", func() any { return c.chatBody(request) }, &answer); err != nil {
		return Response{}, err
	}
	response := Response{Usage: answer.Usage.read()}
	if len(answer.Choices) > 0 {
		answer.Error = cmp.Or(answer.Error, answer.Choices[0].Error)
	}
	switch {
	case answer.Error != nil:
		return response, c.refused(http.StatusOK, nil, *answer.Error)
	case len(answer.Choices) == 0:
		return response, c.unusable(Transient, "has no choices")
	}
	choice := answer.Choices[0]
	switch choice.FinishReason {
	case "length", "model_length":
		response.Incomplete = "max_output_tokens"
	case "content_filter":
		response.Incomplete = choice.FinishReason
	case "error", "abort", "insufficient_system_resource":
		return response, c.unusable(Transient, "ended with %s", choice.FinishReason)
	}
	response.Refusal = cmp.Or(choice.Message.Refusal, choice.Message.Content.refusal)
	response.Items = choice.Message.items(c.origin(request.Model))
	return response, nil
}

func (m chatMessage) items(origin string) (items []Item) {
	if text := m.Content.answer(); text != "" {
		items = append(items, Item{Kind: Assistant, Text: text})
	}
	for i, call := range m.ToolCalls {
		item := Item{Kind: Call, CallID: call.ID, Name: call.Function.Name, Arguments: string(call.Function.Arguments)}
		keep := kept[extras]{Call: call.extras}
		if i == 0 {
			keep.Message = m.extras
		}
		if keep != (kept[extras]{}) {
			item.Raw, _ = json.Marshal(keep) // it has just been read as JSON
			item.Origin = origin
		}
		items = append(items, item)
	}
	return items
}

// chatBody gives OpenAI's newer fields only to OpenAI. Mistral refuses them, and
// Ollama and older llama.cpp ignore max_completion_tokens, and so write without a limit.
func (c *client) chatBody(r Request) chatRequest {
	body := chatRequest{Model: r.Model, Messages: c.chatMessages(r), ReasoningEffort: r.Effort, Temperature: r.Temperature}
	if openAIHostPattern.MatchString(c.base.Hostname()) || openAIModelPattern.MatchString(r.Model) {
		body.MaxCompletionTokens, body.PromptCacheKey, body.SafetyIdentifier = r.MaxOutputTokens, hashed(r.CacheKey), hashed(r.User)
	} else {
		body.MaxTokens = r.MaxOutputTokens
	}
	for _, tool := range r.Tools {
		body.Tools = append(body.Tools, object{"type": "function", "function": tool.function()})
	}
	return body
}

func (c *client) chatMessages(r Request) (messages []object) {
	if r.Instructions != "" {
		messages = append(messages, object{"role": "system", "content": r.Instructions})
	}
	origin := c.origin(r.Model)
	for _, item := range r.Items {
		switch item.Kind {
		case User:
			messages = append(messages, object{"role": User, "content": userContent(item, "text", chatFile)})
		case Output:
			messages = append(messages, object{"role": "tool", "tool_call_id": item.CallID, "content": item.Text})
		case Assistant, Call:
			// All that a model gave at once is one message, which the outputs of its calls must follow.
			if len(messages) == 0 || messages[len(messages)-1]["role"] != Assistant {
				messages = append(messages, object{"role": Assistant, "content": nil})
			}
			if message := messages[len(messages)-1]; item.Kind == Call {
				c.addCall(message, item, origin)
			} else {
				before, _ := message["content"].(string)
				message["content"] = strings.TrimSpace(before + "\n\n" + item.Text)
			}
		}
	}
	return messages
}

func (c *client) addCall(message object, item Item, origin string) {
	calls, _ := message["tool_calls"].([]object)
	call := object{"id": item.CallID, "type": "function", "function": object{"name": item.replayedName(), "arguments": item.replayedArguments()}}
	var keep kept[map[string]json.RawMessage]
	if item.Origin == origin && json.Unmarshal(item.Raw, &keep) == nil {
		for name, value := range keep.Message {
			message[name] = value
		}
		for name, value := range keep.Call {
			call[name] = value
		}
	} else if len(calls) == 0 && c.base.Hostname() == geminiHost {
		// Gemini takes over from another model only if told that the call has no signature.
		call["extra_content"] = object{"google": object{"thought_signature": "skip_thought_signature_validator"}}
	}
	message["tool_calls"] = append(calls, call)
}

func chatFile(file File) object {
	if file.MimeType == pdfType {
		return object{"type": "file", "file": object{"filename": file.pdfName(), "file_data": dataURL(file)}}
	}
	return object{"type": "image_url", "image_url": object{"url": dataURL(file)}}
}
