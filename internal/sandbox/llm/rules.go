package llm

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	maxTools    = 128
	maxIDLength = 64
)

var namePattern = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// decode refuses unknown fields, as the API does.
func decode(data []byte, into any) *Failure {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return invalid("unknown_parameter", "The request cannot be read: %v.", err)
	}
	return nil
}

// common has the fields that both APIs name alike.
type common struct {
	Model             string          `json:"model"`
	Temperature       *float64        `json:"temperature"`
	Store             *bool           `json:"store"`
	Stream            bool            `json:"stream"`
	ToolChoice        json.RawMessage `json:"tool_choice"`
	ParallelToolCalls *bool           `json:"parallel_tool_calls"`
	PromptCacheKey    string          `json:"prompt_cache_key"`
	SafetyIdentifier  string          `json:"safety_identifier"`
}

func (c common) request(api string) (Request, *Failure) {
	r := Request{API: api, Model: c.Model, Temperature: c.Temperature, CacheKey: c.PromptCacheKey, User: c.SafetyIdentifier, Store: c.Store != nil && *c.Store}
	if c.Stream {
		return r, invalid("unsupported_parameter", "The sandbox does not stream.")
	}
	return r, nil
}

// check applies the rules that both APIs have, and gives each output the name of its call.
func (r Request) check(contextTokens int) *Failure {
	switch {
	case r.Model == "":
		return invalid("missing_required_parameter", "A model is required.")
	case len(r.Items) == 0:
		return invalid("missing_required_parameter", "The input is empty.")
	case r.Temperature != nil && (*r.Temperature < 0 || *r.Temperature > 2):
		return invalid("invalid_value", "The temperature must be from 0 to 2.")
	case !slices.Contains([]string{"", "none", "minimal", "low", "medium", "high", "xhigh", "max"}, r.Effort):
		return invalid("invalid_value", "There is no effort %q.", r.Effort)
	case len(r.CacheKey) > maxIDLength || len(r.User) > maxIDLength:
		return invalid("string_above_max_length", "prompt_cache_key and safety_identifier take %d characters.", maxIDLength)
	case len(r.Tools) > maxTools:
		return invalid("array_above_max_length", "There are more than %d tools.", maxTools)
	case r.tokens() > contextTokens:
		return TooLong().Failure
	}
	return cmp.Or(checkTools(r.Tools), pairCalls(r.Items))
}

func checkTools(tools []Tool) *Failure {
	for i, tool := range tools {
		var schema struct {
			Type                 string
			Properties           map[string]any
			Required             []string
			AdditionalProperties any
		}
		switch err := json.Unmarshal(tool.Parameters, &schema); {
		case !namePattern.MatchString(tool.Name):
			return invalid("invalid_value", "The tool name %q does not match %s.", tool.Name, namePattern)
		case slices.ContainsFunc(tools[:i], func(other Tool) bool { return other.Name == tool.Name }):
			return invalid("invalid_value", "Two tools are named %s.", tool.Name)
		case err != nil || schema.Type != "object":
			return invalid("invalid_function_parameters", "The parameters of %s must be a schema of type object.", tool.Name)
		case tool.Strict != nil && *tool.Strict && (schema.AdditionalProperties != false || len(schema.Required) != len(schema.Properties)):
			return invalid("invalid_function_parameters", "The strict tool %s must require every property, and allow no other.", tool.Name)
		}
	}
	return nil
}

func pairCalls(items []Item) *Failure {
	waiting, seen := map[string]Item{}, map[string]bool{}
	for i, item := range items {
		switch call, isWaiting := waiting[item.CallID]; {
		case item.Kind == Call && (item.CallID == "" || len(item.CallID) > maxIDLength || seen[item.CallID]):
			return invalid("invalid_value", "The call id %q is empty, too long or repeated.", item.CallID)
		case item.Kind == Call && !namePattern.MatchString(item.Name):
			return invalid("invalid_value", "The name %q of a call does not match %s.", item.Name, namePattern)
		case item.Kind == Call:
			waiting[item.CallID], seen[item.CallID] = item, true
		case item.Kind == Output && !isWaiting:
			return invalid("invalid_value", "No tool call found for the output %s.", item.CallID)
		case item.Kind == Output:
			items[i].Name, items[i].Arguments = call.Name, call.Arguments
			delete(waiting, item.CallID)
		}
	}
	if len(waiting) > 0 {
		return invalid("invalid_value", "No tool output found for the call %s.", slices.Sorted(maps.Keys(waiting))[0])
	}
	return nil
}

// attach adds a data URL to a message, if it holds what it says, and that is one of the types.
func (i *Item) attach(name, url string, types ...string) *Failure {
	head, encoded, _ := strings.Cut(url, ";base64,")
	mimeType, isData := strings.CutPrefix(head, "data:")
	data, err := base64.StdEncoding.DecodeString(encoded)
	if i.Kind != User || !isData || err != nil || !slices.Contains(types, mimeType) || !slices.Contains(types, http.DetectContentType(data)) {
		return invalid("invalid_value", "A file must be in a user's message, as a data URL that holds one of %s.", strings.Join(types, ", "))
	}
	i.Files = append(i.Files, File{Name: name, MimeType: mimeType, Data: data})
	return nil
}

func (i *Item) attachImage(url string) *Failure {
	return i.attach("", url, "image/jpeg", "image/png", "image/webp", "image/gif")
}

func (i *Item) attachPDF(name, url string) *Failure {
	if name == "" {
		return invalid("missing_required_parameter", "file_data needs a filename.")
	}
	return i.attach(name, url, "application/pdf")
}

// readContent reads a message's content, which is text or a list of parts.
func readContent[Part any](content json.RawMessage, item *Item, add func(Part) *Failure) *Failure {
	if len(content) == 0 || string(content) == "null" {
		return invalid("missing_required_parameter", "A message needs content.")
	}
	if json.Unmarshal(content, &item.Text) == nil {
		return nil
	}
	var parts []Part
	failure := decode(content, &parts)
	for _, part := range parts {
		failure = cmp.Or(failure, add(part))
	}
	return failure
}

// addMessage files a message by its role, which is in its Kind.
func (r *Request) addMessage(item Item) *Failure {
	switch item.Kind {
	case "system", "developer":
		r.Instructions = strings.TrimSpace(r.Instructions + "\n\n" + item.Text)
	case User, Assistant:
		r.Items = append(r.Items, item)
	default:
		return invalid("invalid_value", "There is no role %q.", item.Kind)
	}
	return nil
}
