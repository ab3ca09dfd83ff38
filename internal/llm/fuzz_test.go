package llm_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/fuzztest"
	"github.com/flowai/flowai/internal/llm"
)

// cannedAnswer answers every request alike, without a network.
type cannedAnswer struct {
	status int
	body   []byte
}

func (c cannedAnswer) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: c.status, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(c.body))}, nil
}

// FuzzAnswer holds that whatever a provider answers gives an error without the key, or items that can be stored and sent back.
func FuzzAnswer(f *testing.F) {
	const key = "sk-0123456789"
	fuzztest.AddEdits(f,
		`{"status":"completed","output":[{"type":"reasoning","id":"r","encrypted_content":"e"},{"type":"function_call","id":"f","call_id":"c","name":"n","arguments":"{}"},{"type":"message","content":[{"type":"output_text","text":"Hi"}]}],"usage":{"input_tokens":9,"output_tokens":2}}`,
		`{"choices":[{"finish_reason":"stop","message":{"content":"<think>a</think>Hi","reasoning_content":"r","tool_calls":[{"id":"c","function":{"name":"n","arguments":{"a":1}}}]}}],"usage":{"prompt_tokens":9,"total_tokens":12}}`,
		`{"error":{"code":429,"type":"rate_limit","message":"Slow down, `+key+`","metadata":{"raw":"x"}}}`,
	)
	f.Fuzz(func(t *testing.T, document []byte, place uint16, value string) {
		body := fuzztest.Edit(document, place, value)
		for _, api := range []string{llm.ResponsesAPI, llm.ChatAPI} {
			for _, status := range []int{http.StatusOK, http.StatusBadRequest} {
				client := llm.New(llm.Provider{API: api, BaseURL: "http://provider.invalid/v1", Key: key, HTTP: &http.Client{Transport: cannedAnswer{status, body}}})
				response, err := client.Respond(t.Context(), llm.Request{Model: "m"})
				if u := response.Usage; min(u.Cached, u.Reasoning, u.Input-u.Cached, u.Output-u.Reasoning) < 0 {
					t.Fatalf("%s\nwould be billed as %+v", body, u)
				}
				if err != nil {
					if _, known := errors.AsType[*llm.Error](err); !known || strings.Contains(err.Error(), key) || !fuzztest.IsText(err.Error()) {
						t.Fatalf("%s\ngave the error %q", body, err)
					}
					continue
				}
				var stored []llm.Item
				if encoded, err := json.Marshal(response.Items); err != nil || json.Unmarshal(encoded, &stored) != nil {
					t.Fatalf("%s\ncannot be stored: %v", body, err)
				}
				if _, err := client.Respond(t.Context(), llm.Request{Model: "m", Items: stored}); err != nil {
					t.Fatalf("%s\ncannot be sent back: %v", body, err)
				}
			}
		}
	})
}
