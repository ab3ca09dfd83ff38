package llm

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

const (
	minOutputTokens = 16
	// reasonedMark ends the id of an item that reasoning led to.
	reasonedMark = "r"
)

type responsesRequest struct {
	common
	Instructions string          `json:"instructions"`
	Input        json.RawMessage `json:"input"`
	Tools        []struct {
		Type string `json:"type"`
		Tool
	} `json:"tools"`
	MaxOutputTokens    *int                    `json:"max_output_tokens"`
	Reasoning          struct{ Effort string } `json:"reasoning"`
	PreviousResponseID string                  `json:"previous_response_id"`
}

type inputItem struct {
	Type, ID, Status, Role, Phase, Name string
	Content, Summary                    json.RawMessage
	CallID                              string `json:"call_id"`
	Arguments, Output                   *string
	EncryptedContent                    string `json:"encrypted_content"`
}

type inputPart struct {
	Type, Text, Detail, Filename string
	ImageURL                     string `json:"image_url"`
	FileData                     string `json:"file_data"`
	Annotations                  []any
}

// sealed is what encrypted reasoning holds, so that the sandbox need remember none.
type sealed struct{ Issuer, Model, ID, Next, Text string }

func (s *Sandbox) readResponses(body []byte) (Request, *Failure) {
	var given responsesRequest
	if failure := decode(body, &given); failure != nil {
		return Request{}, failure
	}
	r, failure := given.request("responses")
	r.Instructions, r.Effort, r.Store = given.Instructions, given.Reasoning.Effort, r.Store || given.Store == nil
	if given.PreviousResponseID != "" {
		return r, invalid("previous_response_not_found", "The sandbox stores no response.")
	}
	if given.MaxOutputTokens != nil {
		if r.MaxOutputTokens = *given.MaxOutputTokens; r.MaxOutputTokens < minOutputTokens {
			return r, invalid("integer_below_min_value", "max_output_tokens must be at least %d.", minOutputTokens)
		}
	}
	for _, tool := range given.Tools {
		if tool.Type != "function" {
			return r, invalid("invalid_value", "The sandbox has no tools of type %q.", tool.Type)
		}
		r.Tools = append(r.Tools, tool.Tool)
	}
	items := []inputItem{{Role: User, Content: given.Input}}
	if strings.HasPrefix(string(given.Input), "[") {
		items = nil
		failure = cmp.Or(failure, decode(given.Input, &items))
	}
	for i := range items {
		failure = cmp.Or(failure, s.readItem(&r, items, i))
	}
	return r, failure
}

func (s *Sandbox) readItem(r *Request, items []inputItem, i int) *Failure {
	given := items[i]
	if strings.HasSuffix(given.ID, reasonedMark) && (i == 0 || items[i-1].Type != Reasoning) {
		return invalid("invalid_value", "Item '%s' was provided without its required 'reasoning' item.", given.ID)
	}
	switch {
	case given.Type == Reasoning:
		return s.readReasoning(r, given, items[i+1:])
	case given.Type == "function_call" && given.Arguments != nil:
		r.Items = append(r.Items, Item{Kind: Call, CallID: given.CallID, Name: given.Name, Arguments: *given.Arguments})
	case given.Type == "function_call_output" && given.Output != nil:
		r.Items = append(r.Items, Item{Kind: Output, CallID: given.CallID, Text: *given.Output})
	case given.Type == "message" || given.Type == "":
		return r.readMessage(given)
	default:
		return invalid("invalid_value", "input[%d], of type %q, is unknown or lacks a field.", i, given.Type)
	}
	return nil
}

func (r *Request) readMessage(given inputItem) *Failure {
	item := Item{Kind: given.Role, Phase: given.Phase}
	if item.Phase != "" && (item.Kind != Assistant || !slices.Contains([]string{"commentary", "final_answer"}, item.Phase)) {
		return invalid("invalid_value", "A message of the role %q has no phase %q.", item.Kind, item.Phase)
	}
	failure := readContent(given.Content, &item, func(part inputPart) *Failure {
		switch {
		case part.Type == "input_text" && item.Kind != Assistant, part.Type == "output_text" && item.Kind == Assistant:
			item.Text += part.Text
			return nil
		case part.Type == "input_image":
			return item.attachImage(part.ImageURL)
		case part.Type == "input_file":
			return item.attachPDF(part.Filename, part.FileData)
		}
		return invalid("invalid_value", "A message of the role %q has no part %q.", item.Kind, part.Type)
	})
	return cmp.Or(failure, r.addMessage(item))
}

func (s *Sandbox) readReasoning(r *Request, given inputItem, rest []inputItem) *Failure {
	var inside sealed
	data, _ := base64.StdEncoding.DecodeString(given.EncryptedContent) // what is not base64 is not JSON below
	switch err := json.Unmarshal(data, &inside); {
	case given.Summary == nil:
		return invalid("missing_required_parameter", "A reasoning item needs its summary.")
	case given.EncryptedContent == "":
		return refusal(http.StatusNotFound, "not_found", "Item with id '%s' not found. Nothing is stored.", given.ID)
	case err != nil || inside.Issuer != s.secret || inside.Model != r.Model || inside.ID != given.ID:
		return invalid("invalid_encrypted_content", "The item %s could not be verified.", given.ID)
	case len(rest) == 0 || rest[0].ID != inside.Next:
		return invalid("invalid_value", "Item '%s' of type 'reasoning' was provided without its required following item.", given.ID)
	}
	r.Items = append(r.Items, Item{Kind: Reasoning, Text: inside.Text})
	return nil
}

func (s *Sandbox) writeResponses(r Request, reply Reply) object {
	output := []object{}
	say := func(text, phase string, part object) {
		if text != "" {
			output = append(output, object{"type": "message", "id": s.newID("msg"), "status": "completed", "role": Assistant, "phase": phase, "content": []object{part}})
		}
	}
	say(reply.Commentary, "commentary", object{"type": "output_text", "text": reply.Commentary, "annotations": []any{}})
	say(reply.Text, "final_answer", object{"type": "output_text", "text": reply.Text, "annotations": []any{}})
	say(reply.Refusal, "final_answer", object{"type": "refusal", "refusal": reply.Refusal})
	for _, call := range reply.Calls {
		output = append(output, object{
			"type": "function_call", "id": s.newID("fc"), "status": "completed",
			"call_id": cmp.Or(call.ID, s.newID("call")), "name": call.Name, "arguments": call.written(),
		})
	}
	if reply.Reasoning != "" {
		inside := sealed{Issuer: s.secret, Model: r.Model, ID: s.newID("rs"), Next: s.newID("next") + reasonedMark, Text: reply.Reasoning}
		if len(output) > 0 {
			inside.Next = output[0]["id"].(string) + reasonedMark
			output[0]["id"] = inside.Next
		}
		data, _ := json.Marshal(inside) // only text
		output = slices.Insert(output, 0, object{"type": Reasoning, "id": inside.ID, "summary": []any{}, "encrypted_content": data})
	}
	response := object{
		"id": s.newID("resp"), "object": "response", "model": r.Model, "status": "completed", "error": nil, "incomplete_details": nil,
		"output": output, "usage": reply.usage(r, "input", "output"),
	}
	if reply.Incomplete != "" {
		response["status"], response["incomplete_details"] = "incomplete", object{"reason": reply.Incomplete}
	}
	return response
}
