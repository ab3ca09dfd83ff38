package llm

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strings"
)

var reasoningModelPattern = regexp.MustCompile(`^(gpt-5|o[134])`)

type chatRequest struct {
	common
	Messages []chatMessage `json:"messages"`
	Tools    []struct {
		Type     string `json:"type"`
		Function Tool   `json:"function"`
	} `json:"tools"`
	MaxTokens           int    `json:"max_tokens"`
	MaxCompletionTokens int    `json:"max_completion_tokens"`
	ReasoningEffort     string `json:"reasoning_effort"`
}

type chatMessage struct {
	Role       string
	Content    json.RawMessage
	ToolCallID string `json:"tool_call_id"`
	ToolCalls  []struct {
		ID, Type     string
		Function     struct{ Name, Arguments string }
		ExtraContent struct {
			Google struct {
				ThoughtSignature string `json:"thought_signature"`
			}
		} `json:"extra_content"`
	} `json:"tool_calls"`
}

type chatPart struct {
	Type, Text string
	ImageURL   struct{ URL, Detail string } `json:"image_url"`
	File       struct {
		Filename string
		FileData string `json:"file_data"`
	}
}

func (s *Sandbox) readChat(body []byte) (Request, *Failure) {
	var given chatRequest
	if failure := decode(body, &given); failure != nil {
		return Request{}, failure
	}
	r, failure := given.request("chat")
	r.MaxOutputTokens, r.Effort = cmp.Or(given.MaxCompletionTokens, given.MaxTokens), given.ReasoningEffort
	switch {
	case given.MaxTokens != 0 && (given.MaxCompletionTokens != 0 || reasoningModelPattern.MatchString(r.Model)):
		return r, invalid("unsupported_parameter", "Use only max_completion_tokens with this model.")
	case given.Tools != nil && len(given.Tools) == 0:
		return r, invalid("empty_array", "tools must not be an empty list.")
	}
	for _, tool := range given.Tools {
		if tool.Type != "function" {
			return r, invalid("invalid_value", "The sandbox has no tools of type %q.", tool.Type)
		}
		r.Tools = append(r.Tools, tool.Function)
	}
	owed := 0
	for _, message := range given.Messages {
		if message.Role == "tool" {
			owed--
		} else if owed > 0 {
			return r, invalid("invalid_value", "A message with tool_calls must be followed by a tool message for each.")
		}
		owed += len(message.ToolCalls)
		failure = cmp.Or(failure, r.readChatContent(message), s.readChatCalls(&r, message))
	}
	return r, failure
}

func (r *Request) readChatContent(message chatMessage) *Failure {
	if len(message.ToolCalls) > 0 && cmp.Or(string(message.Content), "null") == "null" {
		return nil
	}
	item := Item{Kind: message.Role}
	failure := readContent(message.Content, &item, func(part chatPart) *Failure {
		switch part.Type {
		case "text":
			item.Text += part.Text
			return nil
		case "image_url":
			return item.attachImage(part.ImageURL.URL)
		case "file":
			return item.attachPDF(part.File.Filename, part.File.FileData)
		}
		return invalid("invalid_value", "There is no part %q.", part.Type)
	})
	if message.Role == "tool" {
		r.Items = append(r.Items, Item{Kind: Output, CallID: message.ToolCallID, Text: item.Text})
		return failure
	}
	return cmp.Or(failure, r.addMessage(item))
}

func (s *Sandbox) readChatCalls(r *Request, message chatMessage) *Failure {
	for _, call := range message.ToolCalls {
		own, given := s.signature(r.Model), call.ExtraContent.Google.ThoughtSignature
		switch {
		case message.Role != Assistant || call.Type != "function":
			return invalid("invalid_value", "Only an assistant makes calls, of type function.")
		case given != "" && given != own, given == "" && strings.HasSuffix(call.ID, own):
			return invalid("invalid_value", "The thought_signature of the call %s is missing, or is another model's.", call.ID)
		}
		r.Items = append(r.Items, Item{Kind: Call, CallID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	return nil
}

// signature also ends the id of the call that it signs, by which its loss is noticed.
func (s *Sandbox) signature(model string) string {
	sum := sha256.Sum256([]byte(s.secret + model))
	return hex.EncodeToString(sum[:6])
}

func (s *Sandbox) writeChat(r Request, reply Reply) object {
	message, text, finish := object{"role": Assistant, "content": nil, "refusal": nil}, reply.Text, "stop"
	var calls []object
	for i, call := range reply.Calls {
		written := object{"id": cmp.Or(call.ID, s.newID("call")), "type": "function", "function": object{"name": call.Name, "arguments": call.written()}}
		if i == 0 && reply.Reasoning != "" {
			written["id"] = cmp.Or(call.ID, s.newID("call")+s.signature(r.Model))
			written["extra_content"] = object{"google": object{"thought_signature": s.signature(r.Model)}}
		}
		calls = append(calls, written)
	}
	if calls != nil {
		message["tool_calls"], text, finish = calls, cmp.Or(text, reply.Commentary), "tool_calls"
	}
	if reply.Reasoning != "" {
		text = "<think>" + reply.Reasoning + "</think>\n" + text
	}
	if text != "" {
		message["content"] = text
	}
	if reply.Refusal != "" {
		message["refusal"] = reply.Refusal
	}
	if reply.Incomplete != "" {
		finish = strings.Replace(reply.Incomplete, "max_output_tokens", "length", 1)
	}
	return object{
		"id": s.newID("chatcmpl"), "object": "chat.completion", "model": r.Model, "usage": reply.usage(r, "prompt", "completion"),
		"choices": []object{{"index": 0, "message": message, "finish_reason": finish}},
	}
}
