package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/llm"
	sim "github.com/flowai/flowai/internal/sandbox/llm"
)

const key = "sk-test-0123456789"

// provider is the sandbox, which must have refused nothing by the end of the test.
type provider struct {
	*sim.Sandbox
	llm.Client
	t   *testing.T
	api string
}

func onBothAPIs(t *testing.T, test func(*testing.T, provider)) {
	for _, api := range []string{llm.ResponsesAPI, llm.ChatAPI} {
		t.Run(api, func(t *testing.T) { test(t, newProvider(t, api)) })
	}
}

func newProvider(t *testing.T, api string) provider {
	box := sim.New(sim.Options{Key: key})
	server := httptest.NewServer(box)
	t.Cleanup(func() {
		server.Close()
		if refused := box.Refused(); len(refused) > 0 {
			t.Errorf("the provider refused: %q", refused)
		}
	})
	return provider{box, llm.New(llm.Provider{API: api, BaseURL: server.URL + "/v1/", Key: key + "\n", HTTP: server.Client()}), t, api}
}

func (p provider) answers(reply sim.Reply) {
	p.OnRequest(func(context.Context, sim.Request) sim.Reply { return reply })
}

// ask gives the response, as it is after being stored, and what the provider saw.
func (p provider) ask(request llm.Request) (stored llm.Response, seen sim.Request) {
	p.t.Helper()
	response, err := p.Respond(p.t.Context(), request)
	if err != nil {
		p.t.Fatal(err)
	}
	encoded, _ := json.Marshal(response)
	if err := json.Unmarshal(encoded, &stored); err != nil {
		p.t.Fatal(err)
	}
	return stored, p.Requests()[len(p.Requests())-1]
}

func hello(model string) llm.Request {
	return llm.Request{Model: model, Items: []llm.Item{{Kind: llm.User, Text: "Olá"}}}
}

func answered(request llm.Request, items []llm.Item) llm.Request {
	request.Items = slices.Concat(request.Items, items)
	for _, item := range items {
		if item.Kind == llm.Call {
			request.Items = append(request.Items, llm.Item{Kind: llm.Output, CallID: item.CallID, Text: "for " + item.Name})
		}
	}
	return request
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCallsGoOutAndTheirOutputsComeBack(t *testing.T) {
	onBothAPIs(t, func(t *testing.T, p provider) {
		request := hello("gpt-5-mini")
		request.Instructions, request.MaxOutputTokens, request.Effort, request.Temperature = "Be brief.", 100, "low", new(0.0)
		request.CacheKey, request.User = strings.Repeat("agent", 20), "contact-1"
		request.Tools = []llm.Tool{{Name: "a", Parameters: json.RawMessage(`{"type":"object","properties":{"id":{"type":"integer"}}}`)}, {Name: "b"}}
		p.answers(sim.Reply{
			Reasoning: "hm", Commentary: "Looking.", Usage: &sim.Usage{Input: 50, Cached: 20, Output: 9, Reasoning: 4},
			Calls: []sim.ToolCall{{Name: "a", Arguments: map[string]int{"id": 7}}, {Name: "no such.tool", Arguments: `{"cut`}},
		})
		first, seen := p.ask(request)
		same(t, llm.Usage{Input: 50, Cached: 20, Output: 9, Reasoning: 4}, first.Usage)
		same(t, []any{"Be brief.", 100, "low", new(0.0), false, 2}, []any{seen.Instructions, seen.MaxOutputTokens, seen.Effort, seen.Temperature, seen.Store, len(seen.Tools)})
		if seen.User == "" || strings.Contains(seen.User, "contact") || seen.CacheKey == "" {
			t.Errorf("the user went as %q, and the cache key as %q", seen.User, seen.CacheKey)
		}

		p.answers(sim.Reply{Reasoning: "so", Commentary: "Found.", Text: "It is late."})
		request = answered(request, first.Items)
		second, seen := p.ask(request)
		same(t, "It is late.", second.Text())
		outputs := seen.Outputs()
		same(t, []string{`{"id":7}`, "for a", "{}", "for no such.tool"}, []string{outputs[0].Arguments, outputs[0].Text, outputs[1].Arguments, outputs[1].Text})

		_, seen = p.ask(answered(request, append(second.Items, llm.Item{Kind: llm.User, Text: "Thanks"})))
		if p.api == llm.ResponsesAPI {
			same(t, new(false), seen.Tools[0].Strict)
			same(t, []sim.Item{{Kind: sim.Reasoning, Text: "hm"}, {Kind: sim.Reasoning, Text: "so"}}, seen.Of(sim.Reasoning))
			same(t, sim.Item{Kind: sim.Assistant, Text: "It is late.", Phase: "final_answer"}, seen.Of(sim.Assistant)[2])
		}
	})
}

func TestReasoningGoesOnlyToItsOriginAndOnlyWithWhatItLedTo(t *testing.T) {
	onBothAPIs(t, func(t *testing.T, p provider) {
		p.answers(sim.Reply{Reasoning: "hm", Commentary: "Looking.", Calls: []sim.ToolCall{{Name: "a"}}})
		response, _ := p.ask(hello("m"))
		without := func(kinds ...string) []llm.Item {
			return slices.DeleteFunc(slices.Clone(response.Items), func(item llm.Item) bool { return slices.Contains(kinds, item.Kind) })
		}
		for name, c := range map[string]struct {
			at      provider
			request llm.Request
		}{
			"another model":     {p, answered(hello("other"), response.Items)},
			"another provider":  {newProvider(t, p.api), answered(hello("m"), response.Items)},
			"no reasoning":      {p, answered(hello("m"), without(llm.Reasoning))},
			"no commentary":     {p, answered(hello("m"), without(llm.Assistant))},
			"nothing after":     {p, answered(hello("m"), without(llm.Assistant, llm.Call))},
			"another's message": {p, answered(hello("m"), append(without(llm.Assistant, llm.Call), llm.Item{Kind: llm.Assistant, Text: "Sorry."}))},
		} {
			if _, seen := c.at.ask(c.request); len(seen.Of(sim.Reasoning)) > 0 {
				t.Errorf("%s: the reasoning was sent", name)
			}
		}
	})
}

func TestImagesAndPDFsAreShownAndOtherFilesMentioned(t *testing.T) {
	png, pdf := []byte("\x89PNG\r\n\x1a\n..."), []byte("%PDF-1.7 ...")
	onBothAPIs(t, func(t *testing.T, p provider) {
		_, seen := p.ask(llm.Request{Model: "m", Items: []llm.Item{
			{Kind: llm.User, Files: []llm.File{{MimeType: "image/png", Data: png}}},
			{Kind: llm.User, Text: "See", Files: []llm.File{
				{MimeType: "application/pdf", Data: pdf}, {MimeType: "application/pdf", Name: "old.pdf"}, {MimeType: "image/heic", Data: png},
			}},
		}})
		same(t, []sim.Item{
			{Kind: sim.User, Files: []sim.File{{MimeType: "image/png", Data: png}}},
			{
				Kind: sim.User, Text: "See\n[A file that is not shown here: application/pdf old.pdf]\n[A file that is not shown here: image/heic]",
				Files: []sim.File{{Name: "document.pdf", MimeType: "application/pdf", Data: pdf}},
			},
		}, seen.Items)
	})
}

func TestRefusalsCutsAndFailuresAreNoAnswers(t *testing.T) {
	onBothAPIs(t, func(t *testing.T, p provider) {
		p.answers(sim.Reply{Refusal: "I cannot."})
		response, _ := p.ask(hello("m"))
		same(t, []string{"I cannot.", ""}, []string{response.Refusal, response.Text()})
		for _, reason := range []string{"max_output_tokens", "content_filter"} {
			p.answers(sim.Reply{Text: "It is", Incomplete: reason})
			response, _ = p.ask(hello("m"))
			same(t, reason, response.Incomplete)
		}
		for _, c := range []struct {
			reply sim.Reply
			want  outcome
		}{
			{sim.RateLimited(1500 * time.Millisecond), outcome{Fault: llm.Transient, Wait: 1500 * time.Millisecond}},
			{sim.Overloaded(), outcome{Fault: llm.Transient}},
			{sim.OutOfCredit(), outcome{Fault: llm.Account}},
			{sim.TooLong(), outcome{Fault: llm.TooLong}},
			{sim.Reply{Failure: &sim.Failure{Status: 200, Code: "server_error"}}, outcome{Fault: llm.Transient, Billed: true}},
			{sim.Reply{Drop: true}, outcome{Fault: llm.Transient, Billed: true}},
		} {
			p.answers(c.reply)
			before := len(p.Requests())
			_, err := p.Respond(t.Context(), hello("m"))
			same(t, c.want, outcomeOf(t, err))
			same(t, before+1, len(p.Requests()))
		}
	})
}

func TestCallsRunAtOnceAndEndWithTheirContext(t *testing.T) {
	const calls = 50
	p := newProvider(t, llm.ResponsesAPI)
	var arrived, ended sync.WaitGroup
	arrived.Add(calls)
	p.OnRequest(func(ctx context.Context, _ sim.Request) sim.Reply {
		arrived.Done()
		<-ctx.Done()
		return sim.Reply{Drop: true}
	})
	ctx, cancel := context.WithCancel(t.Context())
	for range calls {
		ended.Go(func() {
			if _, err := p.Respond(ctx, hello("m")); !errors.Is(err, context.Canceled) || !outcomeOf(t, err).Billed {
				t.Errorf("got %#v", err)
			}
		})
	}
	arrived.Wait()
	cancel()
	ended.Wait()
}

func TestRecordingsAreNamedAsTheProviderWants(t *testing.T) {
	p := newProvider(t, llm.ChatAPI)
	p.OnAudio(func(_ context.Context, a sim.Audio) sim.Reply {
		return sim.Reply{Text: " " + a.Filename + " " + a.Language + " " + string(a.Data), Usage: &sim.Usage{Input: 30, Output: 2}}
	})
	transcribe := func(model, mimeType, content string) (llm.Transcript, error) {
		return p.Transcribe(t.Context(), llm.Audio{Model: model, MimeType: mimeType, Language: "pt", Content: strings.NewReader(content)})
	}
	got, err := transcribe("gpt-4o-transcribe", "audio/ogg; codecs=opus", "OggS")
	same(t, []any{llm.Transcript{Text: "audio.ogg pt OggS", Usage: llm.Usage{Input: 30, Output: 2}}, nil}, []any{got, err})
	got, err = transcribe("whisper-1", "audio/mp4", "ftyp")
	same(t, []any{llm.Transcript{Text: "audio.m4a pt ftyp", Seconds: 1}, nil}, []any{got, err})

	for want, c := range map[string][2]string{
		`"audio/amr" cannot be transcribed`: {"audio/amr", "#!AMR"}, "is empty": {"audio/ogg", ""}, "larger than 25 MiB": {"audio/ogg", strings.Repeat("x", 25<<20+1)},
	} {
		if _, err := transcribe("m", c[0], c[1]); outcomeOf(t, err) != (outcome{}) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
