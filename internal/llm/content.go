package llm

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

const pdfType = "application/pdf"

// object is a piece of a request.
type object = map[string]any

// dataURL is a file that is encoded only as the request is written.
type dataURL File

func (f dataURL) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode([]byte("data:"+f.MimeType+";base64,"), f.Data), nil
}

// isReadable reports whether models take the file. Any other would make the whole call fail.
func (f File) isReadable() bool {
	switch f.MimeType {
	case pdfType, "image/jpeg", "image/png", "image/webp", "image/gif":
		return len(f.Data) > 0
	}
	return false
}

// pdfName ends in .pdf, as providers go by that.
func (f File) pdfName() string {
	if strings.HasSuffix(f.Name, ".pdf") {
		return f.Name
	}
	return cmp.Or(f.Name, "document") + ".pdf"
}

// userContent gives a user's message as bare text, which every server takes, unless it has files to show.
func userContent(item Item, textType string, part func(File) object) any {
	text, parts := item.Text, []object{}
	for _, file := range item.Files {
		if file.isReadable() {
			parts = append(parts, part(file))
		} else {
			text = strings.TrimSpace(fmt.Sprintf("%s\n[A file that is not shown here: %s]", text, strings.TrimSpace(file.MimeType+" "+file.Name)))
		}
	}
	switch {
	case len(parts) == 0:
		return text
	case text == "":
		return parts
	}
	return append([]object{{"type": textType, "text": text}}, parts...)
}

// function describes a tool. Strict mode would refuse most schemas, and the caller checks arguments anyway.
func (t Tool) function() object {
	parameters := t.Parameters
	if len(parameters) == 0 {
		parameters = json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return object{"name": t.Name, "description": t.Description, "parameters": parameters}
}

// content is what a model wrote, which comes as text or as parts.
type content struct{ text, refusal string }

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &c.text) == nil {
		return nil
	}
	var parts []struct{ Type, Text, Refusal string }
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		switch part.Type {
		case "output_text", "text":
			c.text += part.Text
		case "refusal":
			c.refusal += cmp.Or(part.Refusal, "no reason was given")
		}
	}
	return err
}

// Open models think aloud between tags. A thought may be cut off, or have been opened by the server's own prompt.
var (
	thoughtPattern  = regexp.MustCompile(`(?is)<(?:think|thinking|thought)>.*?(?:</(?:think|thinking|thought)>|$)`)
	unopenedPattern = regexp.MustCompile(`(?is)^.*</(?:think|thinking|thought)>`)
)

// answer is the text without the model's thoughts.
func (c content) answer() string {
	if !strings.Contains(c.text, "<") {
		return strings.TrimSpace(c.text)
	}
	return strings.TrimSpace(unopenedPattern.ReplaceAllString(thoughtPattern.ReplaceAllString(c.text, ""), ""))
}

// usage has the names of both APIs, and of transcriptions.
type usage struct {
	Input             int          `json:"input_tokens"`
	Prompt            int          `json:"prompt_tokens"`
	Output            int          `json:"output_tokens"`
	Completion        int          `json:"completion_tokens"`
	Total             int          `json:"total_tokens"`
	InputDetails      usageDetails `json:"input_tokens_details"`
	PromptDetails     usageDetails `json:"prompt_tokens_details"`
	OutputDetails     usageDetails `json:"output_tokens_details"`
	CompletionDetails usageDetails `json:"completion_tokens_details"`
	Seconds           float64      `json:"seconds"`
}

type usageDetails struct {
	Cached    int `json:"cached_tokens"`
	Reasoning int `json:"reasoning_tokens"`
}

func (u usage) read() Usage {
	input := max(u.Input, u.Prompt, 0)
	// Some servers count reasoning only in the total, and bill it all the same.
	output := max(u.Output, u.Completion, u.Total-input, 0)
	return Usage{
		Input: input, Cached: min(max(u.InputDetails.Cached, u.PromptDetails.Cached, 0), input),
		Output: output, Reasoning: min(max(u.OutputDetails.Reasoning, u.CompletionDetails.Reasoning, 0), output),
	}
}

var namePattern = regexp.MustCompile(`^[\w-]{1,64}$`)

// replayedName is a call's, unless the model made up one for which every later request would be refused.
func (i Item) replayedName() string {
	if namePattern.MatchString(i.Name) {
		return i.Name
	}
	return "unknown"
}

// replayedArguments are a call's, unless they are no JSON: servers that parse them would refuse every later request.
func (i Item) replayedArguments() string {
	if json.Valid([]byte(i.Arguments)) {
		return i.Arguments
	}
	return "{}"
}
