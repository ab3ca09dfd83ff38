package agentloop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/tool"
)

// A stage is one agent, a model that follows a script, and the tools "read" and "write".
type stage struct {
	agent    *Agent
	script   func(llm.Question) (llm.Response, error)
	requests []llm.Request
	calls    []string
	keys     []string
}

type fataler interface{ Fatalf(string, ...any) }

func newStage(t fataler, d Definition, responses ...llm.Response) *stage {
	d.Model, d.Instructions = "m", "Help."+d.Instructions
	d.Tools = append(d.Tools, ToolUse{Tool: "read"}, ToolUse{Tool: "write"})
	agent, problems := Compile("helper", d)
	if len(problems) > 0 {
		t.Fatalf("%v", problems)
	}
	s := &stage{agent: agent}
	s.script = func(llm.Question) (llm.Response, error) { return responses[len(s.requests)-1], nil }
	return s
}

func (s *stage) Agent(context.Context, string) (*Agent, error) { return s.agent, nil }

func (s *stage) Ask(_ context.Context, q llm.Question) (llm.Answer, error) {
	q.Items = slices.Clone(q.Items)
	s.requests = append(s.requests, q.Request)
	response, err := s.script(q)
	return llm.Answer{Response: response}, err
}

func (s *stage) Search(context.Context, []string, string) ([]Passage, error) { return nil, nil }

func (s *stage) Functions(_ context.Context, use ToolUse) ([]Function, error) {
	if use.Server != "" {
		return nil, errors.New("it is down")
	}
	parameters := object(map[string]schema{"n": {Type: "integer"}, "owner": {Type: "string"}})
	return []Function{{Tool: llm.Tool{Name: use.Tool, Parameters: parameters}, ReadOnly: use.Tool == "read", Run: func(_ context.Context, c tool.Call) tool.Result {
		s.calls, s.keys = append(s.calls, use.Tool+compactJSON(c.Arguments)), append(s.keys, c.IdempotencyKey)
		if c.Arguments["n"] == 500 {
			return tool.Result{Error: "HTTP 500"}
		}
		return tool.Result{Body: c.Arguments}
	}}}, nil
}

func (s *stage) run(scene Scene, turn *Turn) (Result, error) {
	return Loop{Agents: s, Model: s, Toolbox: s, Now: func() time.Time { return time.Unix(0, 0) }}.Run(context.Background(), scene, turn)
}

func hello() *Turn {
	return Episode{Chain: []string{"helper"}}.Begin([]llm.Item{{Kind: llm.User, Text: "hello"}})
}

// calling is a response of calls, each written as a name and its arguments. Like some servers, it gives them no ids.
func calling(calls ...string) (response llm.Response) {
	for _, call := range calls {
		name, arguments, _ := strings.Cut(call, " ")
		response.Items = append(response.Items, llm.Item{Kind: llm.Call, Name: name, Arguments: arguments})
	}
	return response
}

func saying(text string) llm.Response {
	return llm.Response{Items: []llm.Item{{Kind: llm.Reasoning}, {Kind: llm.Assistant, Text: text}}}
}

func outputs(items []llm.Item) (texts []string) {
	for _, item := range items {
		if item.Kind == llm.Output {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func equal[T any](t fataler, what string, got, want T) {
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func TestABadCallIsAnsweredWithItsFaultAndNotMade(t *testing.T) {
	for call, fault := range map[string]string{
		`nothing {}`: "no tool", `read [1]`: "JSON object", `read {"n": 1`: "JSON object", `read {"n": "one"}`: "want integer", `read {"x": 1}`: "'x' not allowed",
		`endAgentSession {}`: "outcome", `endAgentSession {"outcome": "other"}`: "done", `handToQueue {"queue": "a"}`: "no tool",
		`sendButtons {"text": "?", "options": ["a", "a"]}`: "title of its own", `mine {}`: "owner is not known",
		`read "` + strings.Repeat("x", maxArgumentBytes) + `"`: "longer than",
	} {
		d := Definition{Buttons: true, Tools: []ToolUse{{Tool: "mine", Bind: flow.Values{"owner": "variables.unset"}}}}
		s, turn := newStage(t, d, calling(call), saying("sorry")), hello()
		result, _ := s.run(Scene{}, turn)
		if told := outputs(turn.History)[0]; !strings.Contains(told, fault) || len(s.calls) > 0 || result.Replies[0].Text != "sorry" {
			t.Errorf("%.40s: the model was told %q, after the calls %q", call, told, s.calls)
		}
	}
}

func TestABoundParameterIsTheAuthorsAndASensitiveValueReachesOnlyTheTool(t *testing.T) {
	d := Definition{Instructions: " CPF {{ variables.cpf }}", Tools: []ToolUse{{Tool: "mine", Bind: flow.Values{"owner": "variables.cpf"}}}}
	s, turn := newStage(t, d, calling(`mine {"OWNER": "x", "owner": "y", "n": null}`), saying("ok")), hello()
	lent := flow.Lent{Variables: flow.Values{"cpf": `5299"8224`}, Shown: flow.Values{"cpf": flow.Mask}, Sensitive: []string{`5299"8224`}}
	result, _ := s.run(Scene{Lent: lent}, turn)
	equal(t, "calls", s.calls, []string{`mine{"owner":"5299\"8224"}`})
	if seen := compactJSON(s.requests) + compactJSON(turn.Detail(result.Replies)); strings.Contains(seen, "5299") || !strings.Contains(seen, "CPF ***") {
		t.Errorf("the model and the record got %s", seen)
	}
}

func TestACallIsMadeOnceUntilTheCustomerIsAnsweredButAReadFollowsAWrite(t *testing.T) {
	s := newStage(t, Definition{}, calling("read {}", "read", `write {"n": 1}`), calling(`write { "n":1 }`, "read {}"), saying("done"), calling(`write {"n": 1}`), saying("again"))
	turn := hello()
	result, _ := s.run(Scene{}, turn)
	_, _ = s.run(Scene{}, turn.After(result).Begin([]llm.Item{{Kind: llm.User, Text: "once more"}}))
	equal(t, "calls", s.calls, []string{"read{}", `write{"n":1}`, "read{}", `write{"n":1}`})
	equal(t, "the two writes share a key", s.keys[1] == s.keys[3], false)
}

func TestTheTurnDoesNotEndOnTheStrengthOfACallThatFailed(t *testing.T) {
	s := newStage(t, Definition{}, calling(`endAgentSession {"outcome": "done", "message": "Booked!"}`, `write {"n": 500}`), saying("It failed."))
	result, _ := s.run(Scene{}, hello())
	equal(t, "result", result.Outcome+result.Replies[0].Text, "It failed.")
}

func TestAWithdrawnTurnKeepsWhatWasDoneAndNothingOfWhatWasNotSent(t *testing.T) {
	d := Definition{Media: map[string]Media{"menu": {Kind: "document", URL: "https://shop.example/menu.pdf"}}}
	s, turn := newStage(t, d, calling(`write {"n": 1}`, `sendMedia {"name": "menu"}`), saying("Here.")), hello()
	result, _ := s.run(Scene{}, turn)
	equal(t, "replies", len(result.Replies), 2)
	history := turn.Withdrawn().History
	equal(t, "the last kind", history[len(history)-1].Kind, llm.Output)
	told := outputs(history)
	equal(t, "outputs", []string{told[0], told[1][:8]}, []string{`{"n":1}`, "Not done"})
}

func TestAServerThatIsDownCostsOnlyItsTools(t *testing.T) {
	s := newStage(t, Definition{Tools: []ToolUse{{Server: "crm", Allow: []string{"find"}}}}, saying("ok"))
	result, _ := s.run(Scene{}, hello())
	equal(t, "reply", result.Replies[0].Text, "ok")
	equal(t, "the model is told", strings.Contains(s.requests[0].Instructions, "crm are unavailable"), true)
}

func TestAHistoryThatIsTooLongIsShortenedUntilItFits(t *testing.T) {
	s, e := newStage(t, Definition{}), Episode{Chain: []string{"helper"}}
	for i := range 20 {
		e.History = append(e.History, llm.Item{Kind: llm.User, Text: fmt.Sprint(i)}, llm.Item{Kind: llm.Assistant, Text: "ok"})
	}
	for fits, want := range map[int]bool{10: true, 0: false} {
		s.script = func(q llm.Question) (llm.Response, error) {
			if len(q.Items) > fits {
				return llm.Response{}, &llm.Error{Fault: llm.TooLong, Message: "too long"}
			}
			return saying("ok"), nil
		}
		result, _ := s.run(Scene{}, e.Begin([]llm.Item{{Kind: llm.User, Text: "last"}}))
		equal(t, "answered", result.Failure == "", want)
		last := s.requests[len(s.requests)-1].Items
		equal(t, "the last item", last[len(last)-1].Text, "last")
	}
}

// Whatever the model calls, and wherever turns are outdated or their process dies, every
// request pairs each call with one output, and no write is made twice for one answer.
func TestAnyEpisodeKeepsCallsWithTheirOutputsAndWritesOnce(t *testing.T) {
	calls := []string{
		`read {"n": 1}`, `write {"n": 1}`, `write {"n": 2}`, `write {"n": 500}`, "nothing", `setVariables {"a": "b"}`,
		`handToAgent {"agent": "other"}`, `sendButtons {"text": "?", "options": ["a"]}`, `endAgentSession {"outcome": "done"}`,
	}
	errStop := errors.New("stop")
	rapid.Check(t, func(t *rapid.T) {
		limits := Limits{ContextTokens: rapid.IntRange(minTokens, 1500).Draw(t, "context")}
		s := newStage(t, Definition{Buttons: true, Agents: []string{"other"}, Collect: map[string]Field{"a": {}}, Limits: limits})
		s.script = func(q llm.Question) (llm.Response, error) {
			open := map[string]bool{}
			for _, item := range q.Items {
				if (item.Kind == llm.Call || item.Kind == llm.Output) && open[item.CallID] == (item.Kind == llm.Call) || item.Kind == llm.User && len(open) > 0 {
					t.Fatalf("unpaired: %v", q.Items)
				}
				if delete(open, item.CallID); item.Kind == llm.Call {
					open[item.CallID] = true
				}
			}
			equal(t, "unanswered calls", len(open), 0)
			if made := rapid.SliceOfN(rapid.SampledFrom(calls), 0, 3).Draw(t, "calls"); len(made) > 0 {
				return calling(made...), nil
			}
			return saying("ok"), nil
		}
		e := Episode{Chain: []string{"helper"}}
		for range 6 {
			turn, dies := e.Begin([]llm.Item{{Kind: llm.User, Text: "more"}}), rapid.Bool().Draw(t, "dies")
			saved, saves := []byte(nil), rapid.IntRange(1, 8).Draw(t, "saves")
			result, err := s.run(Scene{Save: func(turn *Turn) (err error) {
				if saves--; saves < 0 {
					return errStop
				}
				saved, err = json.Marshal(turn)
				return err
			}}, turn)
			if err != nil && dies {
				turn = new(Turn)
				equal(t, "reading the turn", json.Unmarshal(saved, turn), nil)
				result, err = s.run(Scene{}, turn)
			}
			if e = turn.After(result); err != nil {
				e = turn.Withdrawn()
			}
		}
		seen := map[string]bool{}
		for i, key := range s.keys {
			if strings.HasPrefix(s.calls[i], "write") && seen[key] {
				t.Fatalf("%s was made twice: %q", s.calls[i], s.calls)
			}
			seen[key] = true
		}
	})
}

func TestAToolListedTwiceIsRefused(t *testing.T) {
	for _, uses := range [][]ToolUse{{{Tool: "a"}, {Tool: "a"}}, {{Server: "s", Allow: []string{"a", "b"}}, {Server: "s", Allow: []string{"b"}}}} {
		_, problems := Compile("helper", Definition{Instructions: "Help.", Target: llm.Target{Model: "m"}, Tools: uses})
		equal(t, "problems", problems, []flow.Problem{{Path: []string{"tools", "1"}, Message: "repeats a tool that is listed above"}})
	}
}
