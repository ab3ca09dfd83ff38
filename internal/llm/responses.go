package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
)

const minOutputTokens = 16

type responsesRequest struct {
	Model            string   `json:"model"`
	Instructions     string   `json:"instructions,omitempty"`
	Input            []any    `json:"input"`
	Tools            []object `json:"tools,omitempty"`
	Store            bool     `json:"store"`
	MaxOutputTokens  int      `json:"max_output_tokens,omitempty"`
	Reasoning        object   `json:"reasoning,omitempty"`
	Temperature      *float64 `json:"temperature,omitempty"`
	PromptCacheKey   string   `json:"prompt_cache_key,omitempty"`
	SafetyIdentifier string   `json:"safety_identifier,omitempty"`
}

type responsesAnswer struct {
	Status            string
	Error             *problem
	ErrorType         loose                   `json:"error_type"`
	IncompleteDetails struct{ Reason string } `json:"incomplete_details"`
	Output            []json.RawMessage
	Usage             usage
}

type outputItem struct {
	Type, ID, Status, Phase, Name string
	CallID                        string `json:"call_id"`
	Arguments                     loose
	Content                       json.RawMessage
	EncryptedContent              string `json:"encrypted_content"`
}

func (c *client) respond(ctx context.Context, request Request) (Response, error) {
	origin := c.origin(request.Model)
	var answer responsesAnswer
	if err := c.postJSON(ctx, "responses", func() any { return responsesBody(request, origin) }, &answer); err != nil {
		return Response{}, err
	}
	response := Response{Usage: answer.Usage.read()}
	switch {
	case answer.Error != nil && *answer.Error != (problem{}):
		answer.Error.ErrorType = cmp.Or(answer.Error.ErrorType, answer.ErrorType)
		return response, c.refused(http.StatusOK, nil, *answer.Error)
	case answer.Status == "incomplete":
		response.Incomplete = cmp.Or(answer.IncompleteDetails.Reason, answer.Status)
	case answer.Status == "" && answer.Output == nil:
		return response, c.unusable(Rejected, "is not that of the Responses API")
	case answer.Status != "" && answer.Status != "completed":
		return response, c.unusable(Transient, "has the status %s", answer.Status)
	}
	for _, raw := range answer.Output {
		if err := response.add(raw, origin); err != nil {
			return Response{Usage: response.Usage}, c.unusable(Rejected, "has an item that cannot be read: %v", err)
		}
	}
	return response, nil
}

// add takes in an item of the output. One that follows reasoning keeps its id, by which the provider pairs the two.
func (r *Response) add(raw json.RawMessage, origin string) error {
	var given outputItem
	if err := json.Unmarshal(raw, &given); err != nil {
		return err
	}
	if given.Status == "incomplete" {
		r.Incomplete = cmp.Or(r.Incomplete, given.Status)
	}
	var item Item
	switch given.Type {
	case "reasoning":
		// With only an id, it would be looked for among what is stored, and nothing is.
		var thoughts []struct{}
		if _ = json.Unmarshal(given.Content, &thoughts); given.EncryptedContent != "" || len(thoughts) > 0 {
			r.Items = append(r.Items, Item{Kind: Reasoning, Raw: raw, Origin: origin})
		}
		return nil
	case "function_call":
		item = Item{Kind: Call, CallID: given.CallID, Name: given.Name, Arguments: string(given.Arguments)}
	case "message":
		var written content
		if err := json.Unmarshal(given.Content, &written); err != nil && given.Content != nil {
			return err
		}
		r.Refusal += written.refusal
		item = Item{Kind: Assistant, Text: written.answer(), Phase: given.Phase}
	}
	if item.Kind != Call && item.Text == "" {
		for r.endsInReasoning() { // which is of no use without it
			r.Items = r.Items[:len(r.Items)-1]
		}
		return nil
	}
	if r.endsInReasoning() {
		if item.Origin = origin; given.ID != "" {
			item.Raw, _ = json.Marshal(given.ID) // it is text
		}
	}
	r.Items = append(r.Items, item)
	return nil
}

func (r *Response) endsInReasoning() bool {
	return len(r.Items) > 0 && r.Items[len(r.Items)-1].Kind == Reasoning
}

func responsesBody(r Request, origin string) responsesRequest {
	body := responsesRequest{
		Model: r.Model, Instructions: r.Instructions, Input: responsesInput(r.Items, origin),
		Temperature: r.Temperature, PromptCacheKey: hashed(r.CacheKey), SafetyIdentifier: hashed(r.User),
	}
	if r.MaxOutputTokens > 0 {
		body.MaxOutputTokens = max(r.MaxOutputTokens, minOutputTokens)
	}
	if r.Effort != "" {
		body.Reasoning = object{"effort": r.Effort}
	}
	for _, tool := range r.Tools {
		function := tool.function()
		function["type"], function["strict"] = "function", false
		body.Tools = append(body.Tools, function)
	}
	return body
}

// responsesInput sends reasoning only with what it led to, and the id of that only
// with the reasoning: the provider refuses either without the other.
func responsesInput(items []Item, origin string) []any {
	input := make([]any, 0, len(items))
	var reasoning []any
	for _, item := range items {
		own := item.Origin == origin
		if item.Kind == Reasoning {
			if own && len(item.Raw) > 0 {
				reasoning = append(reasoning, item.Raw)
			}
			continue
		}
		var id json.RawMessage
		if own && len(reasoning) > 0 {
			input, id = append(input, reasoning...), item.Raw
		}
		input, reasoning = append(input, inputItem(item, id)), nil
	}
	return input
}

func inputItem(item Item, id json.RawMessage) (sent object) {
	switch item.Kind {
	case Output:
		return object{"type": "function_call_output", "call_id": item.CallID, "output": item.Text}
	case Call:
		sent = object{"type": "function_call", "call_id": item.CallID, "name": item.replayedName(), "arguments": item.replayedArguments()}
	case Assistant:
		if sent = (object{"type": "message", "role": Assistant, "content": item.Text}); item.Phase != "" {
			sent["phase"] = item.Phase
		}
		if len(id) > 0 {
			sent["status"], sent["content"] = "completed", []object{{"type": "output_text", "text": item.Text, "annotations": []any{}}}
		}
	default:
		return object{"type": "message", "role": User, "content": userContent(item, "input_text", inputFile)}
	}
	if len(id) > 0 {
		sent["id"] = id
	}
	return sent
}

func inputFile(file File) object {
	if file.MimeType == pdfType {
		return object{"type": "input_file", "filename": file.pdfName(), "file_data": dataURL(file)}
	}
	return object{"type": "input_image", "image_url": dataURL(file), "detail": "auto"}
}
