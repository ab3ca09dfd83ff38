package llm

import (
	"encoding/json"
	"slices"
)

// Request is what a caller asked, on either API.
type Request struct {
	// API is "responses" or "chat".
	API                 string
	Model, Instructions string
	Items               []Item
	Tools               []Tool
	MaxOutputTokens     int
	Effort              string
	Temperature         *float64
	CacheKey, User      string
	// Store says that a real provider would keep the conversation.
	Store bool
}

// The kinds of [Item].
const (
	User      = "user"
	Assistant = "assistant"
	Call      = "call"
	Output    = "output"
	Reasoning = "reasoning"
)

// Item is one step of the conversation.
type Item struct {
	Kind string
	// Text is a message's, a call's output, or the Reasoning of the Reply that is being replayed.
	Text, Phase string
	Files       []File
	// An output has the Name and Arguments of its call.
	CallID, Name, Arguments string
}

// File is an image or a PDF. Only a PDF has a Name.
type File struct {
	Name, MimeType string
	Data           []byte
}

// Tool is a function on offer.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
	Strict      *bool           `json:"strict"`
}

// Of lists the items of one kind.
func (r Request) Of(kind string) []Item { return ofKind(r.Items, kind) }

func ofKind(items []Item, kind string) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return item.Kind != kind })
}

// after gives the items that follow the last of a kind, or all if there is none.
func (r Request) after(kind string) []Item {
	for i, item := range slices.Backward(r.Items) {
		if item.Kind == kind {
			return r.Items[i+1:]
		}
	}
	return r.Items
}

// LastUserText is the text of the user's last message.
func (r Request) LastUserText() string {
	if said := r.Of(User); len(said) > 0 {
		return said[len(said)-1].Text
	}
	return ""
}

// Said lists the texts of the user's messages since the assistant last wrote: a whole burst.
func (r Request) Said() (texts []string) {
	before := Request{Items: r.Items[:len(r.Items)-len(r.after(User))]}
	for _, item := range ofKind(before.after(Assistant), User) {
		texts = append(texts, item.Text)
	}
	return texts
}

// Outputs lists the outputs of the calls made since the user's last message.
func (r Request) Outputs() []Item { return ofKind(r.after(User), Output) }

// Output gives the latest of Outputs that came from a tool.
func (r Request) Output(tool string) (string, bool) {
	for _, item := range slices.Backward(r.Outputs()) {
		if item.Name == tool {
			return item.Text, true
		}
	}
	return "", false
}

// Tool finds a tool on offer.
func (r Request) Tool(name string) (Tool, bool) {
	if i := slices.IndexFunc(r.Tools, func(t Tool) bool { return t.Name == name }); i >= 0 {
		return r.Tools[i], true
	}
	return Tool{}, false
}

const (
	bytesPerToken = 4
	fileTokens    = 800
)

func tokensOf(texts ...string) (tokens int) {
	for _, text := range texts {
		tokens += (len(text) + bytesPerToken - 1) / bytesPerToken
	}
	return tokens
}

func (r Request) tokens() int {
	tokens := tokensOf(r.Instructions)
	for _, tool := range r.Tools {
		tokens += tokensOf(tool.Name, tool.Description, string(tool.Parameters))
	}
	for _, item := range r.Items {
		tokens += 1 + tokensOf(item.Text, item.Arguments) + fileTokens*len(item.Files)
	}
	return tokens
}
