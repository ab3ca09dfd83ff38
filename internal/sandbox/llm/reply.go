package llm

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// Reply is what the model gives, in the order of its fields.
type Reply struct {
	// Reasoning becomes an encrypted item, which must come back with the item after it. On Chat
	// Completions it becomes <think> text, and a signature that must come back with the first call.
	Reasoning string
	// Commentary is not for the customer. Chat Completions has it only beside Calls.
	Commentary string
	Text       string
	Refusal    string
	Calls      []ToolCall
	// Incomplete is max_output_tokens or content_filter.
	Incomplete string
	// Usage is by default counted from the texts.
	Usage *Usage

	// Failure is answered in place of all that. Drop cuts the connection instead.
	Failure *Failure
	Drop    bool
}

// ToolCall is a call that the model makes.
type ToolCall struct {
	Name string
	// Arguments are written as JSON, unless they are a string, which goes as it is.
	Arguments any
	// ID is by default a new one.
	ID string
}

// Calling is a reply of one call.
func Calling(name string, arguments any) Reply {
	return Reply{Calls: []ToolCall{{Name: name, Arguments: arguments}}}
}

func (c ToolCall) written() string {
	if c.Arguments == nil {
		return "{}"
	}
	if text, ok := c.Arguments.(string); ok {
		return text
	}
	encoded, err := json.Marshal(c.Arguments)
	if err != nil {
		panic(fmt.Sprintf("the script's arguments for %s: %v", c.Name, err))
	}
	return string(encoded)
}

// Usage counts tokens. Input includes Cached, and Output includes Reasoning.
type Usage struct{ Input, Cached, Output, Reasoning int }

// usage words it with an API's names for input and output.
func (r Reply) usage(request Request, input, output string) object {
	u := Usage{Input: request.tokens(), Output: tokensOf(r.Reasoning, r.Commentary, r.Text, r.Refusal), Reasoning: tokensOf(r.Reasoning)}
	for _, call := range r.Calls {
		u.Output += tokensOf(call.Name, call.written())
	}
	if r.Usage != nil {
		u = *r.Usage
	}
	return object{
		input + "_tokens": u.Input, input + "_tokens_details": object{"cached_tokens": u.Cached},
		output + "_tokens": u.Output, output + "_tokens_details": object{"reasoning_tokens": u.Reasoning},
		"total_tokens": u.Input + u.Output,
	}
}

// Failure is an error of the API.
type Failure struct {
	// Status is 500 by default. With 200, it is a response whose status is "failed".
	Status              int
	Type, Code, Message string
	RetryAfter          time.Duration
}

// RateLimited is a 429 that passes.
func RateLimited(retryAfter time.Duration) Reply {
	return Reply{Failure: &Failure{Status: http.StatusTooManyRequests, Type: "requests", Code: "rate_limit_exceeded", RetryAfter: retryAfter}}
}

// OutOfCredit is a 429 that does not.
func OutOfCredit() Reply {
	return Reply{Failure: &Failure{Status: http.StatusTooManyRequests, Type: "insufficient_quota", Code: "credit_balance_exhausted"}}
}

// Overloaded is a 503.
func Overloaded() Reply {
	return Reply{Failure: &Failure{Status: http.StatusServiceUnavailable, Type: "server_error", Code: "server_is_overloaded"}}
}

// TooLong is the 400 for a history that does not fit the model.
func TooLong() Reply {
	return Reply{Failure: invalid("context_length_exceeded", "The input does not fit this model.")}
}

func refusal(status int, code, format string, args ...any) *Failure {
	return &Failure{Status: status, Type: "invalid_request_error", Code: code, Message: fmt.Sprintf(format, args...)}
}

func invalid(code, format string, args ...any) *Failure {
	return refusal(http.StatusBadRequest, code, format, args...)
}
