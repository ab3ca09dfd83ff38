package agentloop

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/llm"
	"github.com/flowai/flowai/internal/message"
)

// The built-in tools.
const (
	EndAgentSession = "endAgentSession"
	HandToQueue     = "handToQueue"
	HandToAgent     = "handToAgent"
	SetVariables    = "setVariables"
	SendButtons     = "sendButtons"
	SendMedia       = "sendMedia"
	SearchKnowledge = "searchKnowledge"
)

const (
	maxValueLength = 1000
	maxNoteLength  = 4000
	maxOptions     = 10
	maxOptionTitle = 72
)

func builtInNames() []string {
	return []string{EndAgentSession, HandToQueue, HandToAgent, SetVariables, SendButtons, SendMedia, SearchKnowledge}
}

// isFinal reports whether a call ends what its agent does in the turn.
func isFinal(name string) bool {
	return name == EndAgentSession || name == HandToQueue || name == HandToAgent || name == SendButtons
}

// builtIns lists those that an agent's definition gives it a use for.
func (r *run) builtIns(ctx context.Context, a *Agent) (all []ability) {
	offer := func(has bool, name, description string, do func(context.Context, *invocation) error, parameters map[string]schema, required ...string) {
		if has {
			all = append(all, ability{Tool: llm.Tool{Name: name, Description: description, Parameters: object(parameters, required...)}, builtIn: do})
		}
	}
	oneOf := func(choices []string) schema { return schema{Type: "string", Enum: choices} }
	text := func(description string, most int) schema {
		return schema{Type: "string", Description: description, MaxLength: most}
	}
	farewell := text("Your last words to the customer.", flow.MaxTextLength)

	offer(true, EndAgentSession, "End your part, when the customer needs nothing more from you.", r.end,
		map[string]schema{"outcome": oneOf(a.Outcomes), "message": farewell}, "outcome")
	offer(len(a.Queues) > 0, HandToQueue, "Hand the conversation to people, if the customer's latest messages ask for that or you cannot help.", r.handToQueue,
		map[string]schema{"queue": oneOf(a.Queues), "message": farewell, "note": text("What the attendant should know. The customer does not see it.", maxNoteLength)}, "queue")
	offer(len(a.Agents) > 0, HandToAgent, "Hand the conversation to a colleague, who answers in your place."+listed(a.Agents, func(name string) string {
		if other, err := r.Agents.Agent(ctx, name); err == nil {
			return other.Description
		}
		return ""
	}), r.handToAgent, map[string]schema{"agent": oneOf(a.Agents)}, "agent")

	fields := map[string]schema{}
	for name, field := range a.Collect {
		s := schema{Type: cmp.Or(field.Type, "string"), Description: field.Description, Enum: field.Enum}
		if s.Type == "string" {
			s.MaxLength = maxValueLength
		}
		fields[name] = s
	}
	offer(len(fields) > 0, SetVariables, "Save what you have learnt, as soon as you know it. Give only what you know.", r.setVariables, fields)

	question := schema{Type: "string", MinLength: 1, MaxLength: flow.MaxTextLength}
	option := schema{Type: "string", Description: "Best kept within 20 characters.", MinLength: 1, MaxLength: maxOptionTitle}
	offer(a.Buttons, SendButtons, "Answer with a message and options to tap, and wait for the customer.", r.sendButtons,
		map[string]schema{"text": question, "options": {Type: "array", Items: &option, MinItems: 1, MaxItems: maxOptions}}, "text", "options")
	files := slices.Sorted(maps.Keys(a.Media))
	offer(len(files) > 0, SendMedia, "Send a file ahead of your answer."+listed(files, func(name string) string { return a.Media[name].Description }), r.sendMedia,
		map[string]schema{"name": oneOf(files), "caption": text("", maxValueLength)}, "name")
	offer(len(a.Knowledge) > 0, SearchKnowledge, "Search the business's documents by keywords, in their language. Do so before you state a fact about the business.", r.search,
		map[string]schema{"query": text("", maxValueLength)}, "query")
	return all
}

func listed(names []string, describe func(string) string) (text string) {
	for _, name := range names {
		if description := describe(name); description != "" {
			text += "\n" + name + ": " + description
		}
	}
	return text
}

// promise answers a call whose effect comes only with the turn's replies.
func (r *run) promise(in *invocation) {
	in.step.Result, r.Promised = "Done.", append(r.Promised, in.item.CallID)
}

// conclude ends the turn on a call. Its last words are the call's, or else what the model wrote beside it.
func (r *run) conclude(in *invocation, result Result) {
	r.promise(in)
	text := in.text("message")
	for _, step := range slices.Backward(r.Steps) {
		if step.Kind == StepModel {
			text = cmp.Or(text, llm.Response{Items: step.Output}.Text())
			break
		}
	}
	r.finish(result, text)
}

func (r *run) end(_ context.Context, in *invocation) error {
	r.conclude(in, Result{Outcome: in.arguments["outcome"].(string)})
	return nil
}

func (r *run) handToQueue(_ context.Context, in *invocation) error {
	r.conclude(in, Result{Queue: in.text("queue"), Note: in.text("note")})
	return nil
}

func (r *run) handToAgent(_ context.Context, in *invocation) error {
	name := in.text("agent")
	r.Chain = append(r.Chain[max(len(r.Chain)-maxChain+1, 0):], name)
	in.step.Result = fmt.Sprintf("You are now %s. Answer the customer.", name)
	return nil
}

func (r *run) setVariables(_ context.Context, in *invocation) error {
	values := flow.Values{}
	maps.Copy(values, r.Values)
	maps.Copy(values, in.arguments)
	r.Values, in.step.Result = values, "Saved."
	return nil
}

func (r *run) sendButtons(_ context.Context, in *invocation) error {
	content := message.Content{Text: in.text("text")}
	for i, option := range in.arguments["options"].([]any) {
		title := strings.TrimSpace(option.(string))
		if title == "" || slices.ContainsFunc(content.Buttons, func(b message.Button) bool { return b.Title == title }) {
			return refuse("each option needs a title of its own")
		}
		content.Buttons = append(content.Buttons, message.Button{ID: "agent:" + strconv.Itoa(i+1), Title: title})
	}
	r.promise(in)
	r.Drafts = append(r.Drafts, content)
	r.finish(Result{}, "")
	return nil
}

func (r *run) sendMedia(_ context.Context, in *invocation) error {
	file := r.stance.Media[in.arguments["name"].(string)]
	r.promise(in)
	if !slices.ContainsFunc(r.Drafts, func(c message.Content) bool { return c.Media != nil && c.Media.URL == file.URL }) {
		r.Drafts = append(r.Drafts, message.Content{Text: in.text("caption"), Media: &message.Media{Kind: file.Kind, URL: file.URL, Filename: file.Filename}})
	}
	return nil
}

func (r *run) search(ctx context.Context, in *invocation) error {
	ctx, cancel, err := r.begin(ctx, doingSafely)
	if err != nil {
		return err
	}
	defer cancel()
	if in.step.Passages, err = r.Toolbox.Search(ctx, r.stance.Knowledge, in.text("query")); err != nil {
		return refuse("the documents cannot be searched now: %v", err)
	}
	if in.step.Result = "Nothing was found. Try other words, or say that you do not know."; len(in.step.Passages) > 0 {
		in.step.Result = compactJSON(in.step.Passages)
	}
	return nil
}
