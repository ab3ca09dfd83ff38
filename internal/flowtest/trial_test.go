package flowtest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/agentloop"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/tool"
)

// counter is a real system whose answers differ: a number, nothing, a failure, and then more than a variable can hold.
type counter struct {
	agentloop.Toolbox
	calls int
}

func (c *counter) Functions(context.Context, agentloop.ToolUse) ([]agentloop.Function, error) {
	answers := []tool.Result{
		{Status: 200, Body: 9007199254740993}, {Status: 204}, {Status: 503, Body: "busy", Error: "it is down"}, {Status: 200, Body: strings.Repeat("a", 70_000)},
	}
	return []agentloop.Function{{Run: func(context.Context, tool.Call) tool.Result {
		c.calls++
		return answers[c.calls-1]
	}}}, nil
}

func TestARehearsalMakesEachRealCallOnceAndKeepsEveryAnswer(t *testing.T) {
	var documents []resource.Document
	for ref, spec := range map[resource.Ref]string{
		{Kind: resource.KindTool, Name: "count"}: `{"url": "https://shop.example", "sample": "unused"}`,
		{Kind: resource.KindTool, Name: "bare"}:  `{"url": "https://shop.example"}`,
		{Kind: resource.KindFlow, Name: "bot"}: `{"start": "a", "variables": {"x": 0, "y": 0, "z": 0}, "blocks": {
			"a": {"actions": [{"tool": {"name": "count", "save": "x"}}, {"tool": {"name": "count", "save": "y"}}, {"tool": {"name": "count", "onError": "b"}}]},
			"b": {"actions": [{"tool": {"name": "count", "save": "z", "pick": "len(result)"}}, {"tool": {"name": "bare"}},
				{"send": "{{ x }} {{ y == nil }} {{ error.body }} {{ z }} on {{ channel.type }}"}]}}}`,
	} {
		document, err := resource.ParseSpec(ref, []byte(spec))
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, document)
	}
	b, err := compile(documents)
	if err != nil {
		t.Fatal(err)
	}
	system := &counter{}
	live := &Live{Choices: map[string]ToolChoice{"count": {Real: true}}, Toolbox: system, NewKey: func() string { return "key" }}
	r := Rehearsal{ChannelType: "webchat", Now: time.Unix(1_800_000_000, 0), Steps: []string{`{"say": "oi"}`}}
	for _, unanswered := range []string{"bare", ""} {
		played, err := b.Rehearse(t.Context(), "bot", r, live)
		if err != nil || played.Exchanges[0].Unanswered != unanswered {
			t.Fatalf("want %q unanswered, got %.300v, %v", unanswered, played.Exchanges, err)
		}
		r.Steps[0], live.Choices["bare"] = played.Exchanges[0].Step, ToolChoice{}
	}
	source, err := b.Transcribe(t.Context(), "bot", "counting", r)
	if want := "9007199254740993 true busy 70000 on webchat"; err != nil || !strings.Contains(source, want) || system.calls != 4 {
		t.Errorf("after %d calls and %v, want a test that expects %q, got %s", system.calls, err, want, strings.ReplaceAll(source, "aaaaaaaaaa", ""))
	}
}
