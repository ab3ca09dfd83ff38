package llm_test

import (
	"bytes"
	"context"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/sandbox/llm"
)

func post(box *llm.Sandbox, path, contentType, key, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, llm.Prefix+path, strings.NewReader(body))
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Authorization", "Bearer "+key)
	answer := httptest.NewRecorder()
	box.ServeHTTP(answer, request)
	return answer
}

func TestWhatAProviderRefusesIsRefused(t *testing.T) {
	box := llm.New(llm.Options{Key: "k", ContextTokens: 100})
	box.OnRequest(func(context.Context, llm.Request) llm.Reply { return llm.Reply{Reasoning: "hm", Text: "Oi"} })
	var given struct{ Output []json.RawMessage }
	if err := json.Unmarshal(post(box, "/responses", "application/json", "k", `{"model":"m","input":"Hi"}`).Body.Bytes(), &given); err != nil {
		t.Fatal(err)
	}
	const (
		user     = `{"role":"user","content":"Hi"}`
		call     = `{"type":"function_call","call_id":"1","name":"a","arguments":"{}"}`
		output   = `{"type":"function_call_output","call_id":"1","output":""}`
		chatCall = `{"role":"assistant","tool_calls":[{"id":"1","type":"function","function":{"name":"a","arguments":"{}"}}]}`
		toolSays = `{"role":"tool","tool_call_id":"1","content":""}`
	)
	reasoning, message := string(given.Output[0]), string(given.Output[1])
	input := func(items ...string) string { return `{"model":"m","input":[` + strings.Join(items, ",") + `]}` }
	messages := func(items ...string) string { return `{"model":"m","messages":[` + strings.Join(items, ",") + `]}` }
	with := func(field string) string { return `{"model":"m","input":"Hi",` + field + `}` }
	part := func(part string) string { return input(`{"role":"user","content":[` + part + `]}`) }

	for _, c := range [][2]string{
		{input(user, reasoning, message, call, output), ""},
		{messages(user, chatCall, toolSays), ""},
		{`{"input":"Hi"}`, "A model is required"},
		{input(), "The input is empty"},
		{with(`"max_tokens":50`), "unknown field"},
		{with(`"max_output_tokens":15`), "at least 16"},
		{with(`"previous_response_id":"resp_1"`), "stores no response"},
		{with(`"instructions":"` + strings.Repeat("x", 400) + `"`), "context_length_exceeded"},
		{with(`"tools":[{"type":"function","name":"a.b","parameters":{"type":"object"}}]`), "does not match"},
		{with(`"tools":[{"type":"function","name":"a","parameters":{"type":"string"}}]`), "of type object"},
		{with(`"tools":[{"type":"function","name":"a","strict":true,"parameters":{"type":"object"}}]`), "strict tool"},
		{input(user, call), "No tool output"},
		{input(user, output), "No tool call"},
		{input(user, call, output, call, output), "repeated"},
		{input(user, reasoning), "required following item"},
		{input(user, reasoning, user), "required following item"},
		{input(user, message), "required 'reasoning' item"},
		{strings.Replace(input(user, reasoning, message), `"m"`, `"other"`, 1), "invalid_encrypted_content"},
		{input(user, `{"type":"reasoning","id":"rs_1","summary":[]}`, user), "not found"},
		{part(`{"type":"output_text","text":"Hi"}`), "has no part"},
		{part(`{"type":"input_image","image_url":"data:image/png;base64,SGk="}`), "data URL that holds"},
		{part(`{"type":"input_file","file_data":"data:application/pdf;base64,JVBERi0="}`), "needs a filename"},
		{messages(user, chatCall, user, toolSays), "must be followed"},
		{messages(user, chatCall), "No tool output"},
		{messages(user, toolSays), "No tool call"},
		{messages(user, `{"role":"assistant","content":null}`), "needs content"},
		{messages(user, strings.Replace(chatCall, `"id"`, `"extra_content":{"google":{"thought_signature":"x"}},"id"`, 1), toolSays), "thought_signature"},
		{`{"model":"gpt-5","max_tokens":50,"messages":[` + user + `]}`, "max_completion_tokens"},
	} {
		path := "/responses"
		if strings.Contains(c[0], `"messages"`) {
			path = "/chat/completions"
		}
		if got := post(box, path, "application/json", "k", c[0]); (got.Code == http.StatusOK) != (c[1] == "") || !strings.Contains(got.Body.String(), c[1]) {
			t.Errorf("%s: want %q, got %d %s", c[0], c[1], got.Code, got.Body)
		}
	}
	if got := post(box, "/responses", "application/json", "wrong", input(user)); got.Code != http.StatusUnauthorized {
		t.Errorf("a wrong key got %d", got.Code)
	}
	if valid, refused := len(box.Requests()), len(box.Refused()); valid != 3 || refused != 27 {
		t.Errorf("recorded %d valid requests and %d refused", valid, refused)
	}
}

func TestARecordingIsJudgedByItsName(t *testing.T) {
	for name, want := range map[string]int{"a.ogg": http.StatusOK, "a.opus": http.StatusBadRequest, "a.oga": http.StatusBadRequest} {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		_ = form.WriteField("model", "whisper-1")
		file, _ := form.CreateFormFile("file", name)
		_, _ = file.Write([]byte("OggS"))
		_ = form.Close()
		if got := post(llm.New(llm.Options{}), "/audio/transcriptions", form.FormDataContentType(), "", body.String()); got.Code != want {
			t.Errorf("%s: got %d %s", name, got.Code, got.Body)
		}
	}
}
