package llm_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/guard"
	"github.com/flowai/flowai/internal/llm"
)

type outcome struct {
	Fault  llm.Fault
	Billed bool
	Wait   time.Duration
}

func outcomeOf(t *testing.T, err error) outcome {
	t.Helper()
	e, ok := errors.AsType[*llm.Error](err)
	if !ok || strings.Contains(e.Message, "6789") || strings.Contains(e.Message, "\n") || len(e.Message) > 600 {
		t.Errorf("want a short *llm.Error without the key, got %v", err)
		return outcome{Fault: -1}
	}
	return outcome{e.Fault, e.MayBeBilled, e.RetryAfter}
}

// canned is a server with one answer. It stands in for the transport, so that it can have any host's name.
type canned struct {
	status int
	header http.Header
	body   string
	sent   []string
}

func (c *canned) RoundTrip(r *http.Request) (*http.Response, error) {
	sent, err := io.ReadAll(r.Body)
	c.sent = append(c.sent, string(sent))
	return &http.Response{StatusCode: c.status, Header: c.header, Body: io.NopCloser(strings.NewReader(c.body))}, err
}

func (c *canned) client(api, host string) llm.Client {
	return llm.New(llm.Provider{API: api, BaseURL: "https://" + host + "/v1", Key: key, HTTP: &http.Client{Transport: c}})
}

func TestEveryFailureSaysWhatCanBeDone(t *testing.T) {
	rejected, account, tooLong, passing := outcome{}, outcome{Fault: llm.Account}, outcome{Fault: llm.TooLong}, outcome{Fault: llm.Transient}
	billed := outcome{Fault: llm.Transient, Billed: true}
	for _, c := range []struct {
		status int
		body   string
		header http.Header
		want   outcome
		says   string
	}{
		{401, `{"error":{"message":"Bad key sk-te...6789"}}`, nil, account, "status 401: the key is refused"},
		{403, `{"error":"` + key + ` and sk-te*****6789 may not"}`, nil, account, "[key] and [key] may not"},
		{402, ``, nil, account, "status 402"},
		{429, `{"error":{"type":"insufficient_quota","code":"some_new_code"}}`, nil, account, "(some_new_code)"},
		{400, `[{"error":{"code":400,"message":"API key not valid."}}]`, nil, account, "400: API key not valid"},
		{429, `[{"error":{"code":429,"message":"You exceeded your current quota"}}]`, nil, passing, "quota"},
		{429, `{"error":{"code":"slow_down"}}`, http.Header{"Retry-After": {"7"}}, outcome{Fault: llm.Transient, Wait: 7 * time.Second}, "slow_down"},
		{503, ``, http.Header{"Retry-After": {"Tue, 09 Mar 2027 10:01:00 GMT"}, "Date": {"Tue, 09 Mar 2027 10:00:00 GMT"}}, outcome{Fault: llm.Transient, Wait: time.Minute}, "503"},
		{429, ``, http.Header{"Retry-After": {"-1"}}, passing, "429"},
		{408, ``, nil, passing, "408"},
		{409, ``, http.Header{"X-Should-Retry": {"false"}}, rejected, "409"},
		{502, `<html>Bad gateway</html>`, nil, billed, "status 502"},
		{500, strings.Repeat("é\n", 1e5), nil, billed, "é é"},
		{400, `{"error":{"code":"context_length_exceeded"}}`, nil, tooLong, "context_length_exceeded"},
		{400, `{"object":"error","message":"This model's maximum context length is 4096"}`, nil, tooLong, "4096"},
		{400, `{"error":{"code":"invalid_prompt"},"error_type":"context_length_exceeded"}`, nil, tooLong, "invalid_prompt"},
		{413, ``, nil, tooLong, "413"},
		{400, `{"error":{"code":"invalid_encrypted_content"}}`, nil, outcome{Fault: llm.BadReasoning}, "encrypted"},
		{404, `{"error":{"message":"Item with id 'rs_1' not found."}}`, nil, outcome{Fault: llm.BadReasoning}, "rs_1"},
		{400, `{"error":{"message":"Unsupported parameter: 'reasoning.effort'"}}`, nil, rejected, "reasoning.effort"},
		{422, `{"detail":[{"msg":"Extra inputs"}]}`, nil, rejected, "Extra inputs"},
		{404, `404 page not found`, nil, rejected, "page not found"},
		{307, ``, http.Header{"Location": {"/elsewhere"}}, rejected, "redirects are not followed"},
		{200, `{"status":"failed","error":{"code":"context_length_exceeded"}}`, nil, tooLong, "failed"},
		{200, `{"status":"failed","error":{"code":"invalid_prompt"}}`, nil, outcome{Billed: true}, "invalid_prompt"},
		{200, `{"error":{"code":502,"message":"Upstream"}}`, nil, billed, "Upstream"},
		{200, `{"status":"queued","choices":[{"finish_reason":"error"}]}`, nil, billed, "the provider's answer"},
		{200, `{"output":[`, nil, billed, "is not that of the API"},
		{200, strings.Repeat(" ", 9<<20), nil, outcome{Billed: true}, "is longer than"},
	} {
		for _, api := range []string{llm.ResponsesAPI, llm.ChatAPI} {
			server := &canned{status: c.status, header: c.header, body: c.body}
			_, err := server.client(api, "llm.example").Respond(t.Context(), hello("m"))
			if got := outcomeOf(t, err); got != c.want || len(server.sent) != 1 || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%s, %d %.70s: got %+v after %d calls: %v", api, c.status, c.body, got, len(server.sent), err)
			}
		}
	}
}

func TestACallThatNeverLeftIsNotBilled(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	guarded := &http.Client{Transport: &http.Transport{DialContext: guard.New(nil).Dial}}
	for _, c := range []struct {
		provider llm.Provider
		want     llm.Fault
	}{
		{llm.Provider{BaseURL: gone.URL + "/v1?key=6789"}, llm.Transient},
		{llm.Provider{BaseURL: gone.URL, HTTP: guarded}, llm.Rejected},
		{llm.Provider{BaseURL: "llm.example/v1"}, llm.Rejected},
		{llm.Provider{BaseURL: gone.URL, API: "other"}, llm.Rejected},
	} {
		_, err := llm.New(c.provider).Respond(t.Context(), hello("m"))
		same(t, outcome{Fault: c.want}, outcomeOf(t, err))
	}
}

func TestThoughtsAreNeverInTheAnswer(t *testing.T) {
	for content, want := range map[string]string{
		`"<think>a\nb</think>\nOi <b>"`: "Oi <b>", `"a</think>Oi"`: "Oi", `"Oi<THINK>cut off"`: "Oi", `"<thought>a</thought>O<think></think>i"`: "Oi", `null`: "",
		`[{"type":"thinking","thinking":[{"text":"a"}]},{"type":"text","text":"Oi"}]`: "Oi",
	} {
		for api, body := range map[string]string{
			llm.ChatAPI:      `{"choices":[{"message":{"reasoning_content":"a","content":` + content + `}}]}`,
			llm.ResponsesAPI: `{"output":[{"type":"reasoning","id":"rs_1","content":[]},{"type":"web_search_call"},{"type":"message","content":` + content + `}]}`,
		} {
			response, err := (&canned{status: 200, body: body}).client(api, "llm.example").Respond(t.Context(), hello("m"))
			if err != nil || response.Text() != want || len(response.Items) > 1 {
				t.Errorf("%s, %s: got %+v, %v", api, content, response, err)
			}
		}
	}
}

func TestEachChatServerGetsItsOwnFields(t *testing.T) {
	server := &canned{status: 200, body: `{"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":40},"choices":[{"message":{
		"reasoning_content":"hm","reasoning_details":null,"tool_calls":[{"id":"1","function":{"name":"a","arguments":{"id":7}}}]}}]}`}
	request := hello("m")
	request.MaxOutputTokens, request.User = 99, "contact"
	response, err := server.client(llm.ChatAPI, "llm.example").Respond(t.Context(), request)
	same(t, []any{llm.Usage{Input: 10, Output: 30}, nil}, []any{response.Usage, err})
	request = answered(request, response.Items)

	fields := []string{`"max_tokens":99`, `"max_completion_tokens":99`, "safety_identifier", `"reasoning_content":"hm"`, "reasoning_details", "skip_thought_signature"}
	for host, want := range map[string][]string{
		"llm.example": {fields[0], fields[3]}, "api.openai.com": {fields[1], fields[2]}, "generativelanguage.googleapis.com": {fields[0], fields[5]},
	} {
		if _, err := server.client(llm.ChatAPI, host).Respond(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, field := range fields {
			if strings.Contains(server.sent[len(server.sent)-1], field) {
				got = append(got, field)
			}
		}
		same(t, want, got)
	}
	if !strings.Contains(server.sent[1], `"arguments":"{\"id\":7}"`) {
		t.Errorf("the arguments were not replayed as text: %s", server.sent[1])
	}
}
