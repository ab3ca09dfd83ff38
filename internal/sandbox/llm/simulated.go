package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/words"
)

// SimulatedModel names [Simulated] where a model must be named. It answers to any other name too.
const SimulatedModel = "simulated"

const (
	label         = "(simulated model) "
	maxQuoteRunes = 500
	maxButtons    = 3
)

// An agent's built-in tools, as a model meets them.
const (
	endSession      = "endAgentSession"
	handToQueue     = "handToQueue"
	handToAgent     = "handToAgent"
	setVariables    = "setVariables"
	sendButtons     = "sendButtons"
	sendMedia       = "sendMedia"
	searchKnowledge = "searchKnowledge"
)

var (
	personPattern  = regexp.MustCompile(`\b(person|human|attendant|pessoa|humano|atendente)\b`)
	goodbyePattern = regexp.MustCompile(`\b(bye|goodbye|tchau|adeus|thanks|thank|obrigad[oa]|valeu)\b`)
	// taskPattern finds which of the two tasks the instructions name first.
	taskPattern  = regexp.MustCompile(`(?i)(summar|resum)|suggest|reply|draft|sugir|suger`)
	orderPattern = regexp.MustCompile(`(?s)^!(say|call|fail|refuse)\b\s*(.*)`)
	// askedPattern reads back the model's own request for a tool's arguments.
	askedPattern = regexp.MustCompile("To call `([\\w-]+)`, I need")
)

// Simulated is a script for trying any agent with no provider. It understands
// nothing: it matches the customer's words to the tools on offer, and says so.
func Simulated(_ context.Context, r Request) Reply {
	if len(r.Tools) == 0 {
		return Reply{Text: label + write(r)}
	}
	outputs := r.Outputs()
	if order := orderPattern.FindStringSubmatch(r.LastUserText()); order != nil && len(outputs) == 0 {
		return obey(order[1], order[2])
	}
	if n := len(outputs); n > 0 && outputs[n-1].Name != setVariables && outputs[n-1].Name != handToAgent {
		return report(r, outputs[n-1])
	}
	return decide(r, burst(r))
}

// burst joins what is yet to be answered, bar the notes that the system put before it.
func burst(r Request) string {
	said := slices.DeleteFunc(r.Said(), func(text string) bool { return strings.HasPrefix(text, "[") && text != r.LastUserText() })
	return strings.Join(said, "\n")
}

func obey(order, rest string) Reply {
	switch order {
	case "say":
		return Reply{Text: rest}
	case "call":
		name, arguments, _ := strings.Cut(rest, " ")
		return Calling(name, cmp.Or(arguments, "{}"))
	case "refuse":
		return Reply{Refusal: "A simulated refusal."}
	}
	return Reply{Failure: invalid("simulated", "A simulated failure.")}
}

func decide(r Request, said string) Reply {
	if tool, offered := r.Tool(setVariables); offered {
		if _, done := r.Output(setVariables); !done {
			if values := tool.schema().named(said); len(values) > 0 {
				return Calling(setVariables, values)
			}
		}
	}
	if tool, waiting := awaited(r); waiting {
		if arguments, missing := tool.schema().listed(said); len(missing) == 0 {
			return Calling(tool.Name, arguments)
		}
	}
	folded, all := strings.Join(words.Of(said), " "), choicesOf(r)
	if queues := ofTool(all, handToQueue); len(queues) > 0 && personPattern.MatchString(folded) {
		queue, _ := bestOf(queues, said)
		return queue.take(said)
	}
	if best, matches := bestOf(all, said); matches {
		return best.take(said)
	}
	if outcomes := ofTool(all, endSession); len(outcomes) > 0 && goodbyePattern.MatchString(folded) {
		return outcomes[0].take(said)
	}
	if output, done := r.Output(setVariables); done {
		return Reply{Text: label + output}
	}
	if _, offered := r.Tool(searchKnowledge); offered && said != "" {
		return Calling(searchKnowledge, object{"query": shorten(said)})
	}
	return explain(r)
}

// awaited finds the tool whose arguments the model has just asked for.
func awaited(r Request) (Tool, bool) {
	if own := r.Of(Assistant); len(own) > 0 {
		if asked := askedPattern.FindStringSubmatch(own[len(own)-1].Text); asked != nil {
			return r.Tool(asked[1])
		}
	}
	return Tool{}, false
}

func report(r Request, output Item) Reply {
	if output.Name != searchKnowledge {
		return Reply{Text: fmt.Sprintf("%s`%s` answered:\n```\n%s\n```", label, output.Name, shorten(output.Text))}
	}
	var passages []struct{ Document, Text string }
	if json.Unmarshal([]byte(output.Text), &passages) != nil || len(passages) == 0 {
		return explain(r)
	}
	return Reply{Text: fmt.Sprintf("%sFrom %s:\n> %s", label, passages[0].Document, strings.ReplaceAll(shorten(passages[0].Text), "\n", "\n> "))}
}

// explain says which words the model would act on.
func explain(r Request) Reply {
	var names []string
	for _, c := range choicesOf(r) {
		if c.tool.Name != endSession && !slices.Contains(names, c.name) {
			names = append(names, c.name)
		}
	}
	text := fmt.Sprintf("%sYou said: %s\nI only match words. Try: %s.", label, cmp.Or(shorten(burst(r)), "(a file)"), strings.Join(append(names, "bye"), ", "))
	if _, offered := r.Tool(sendButtons); offered && len(names) > 0 {
		return Calling(sendButtons, object{"text": text, "options": names[:min(len(names), maxButtons)]})
	}
	return Reply{Text: text}
}

// write does the tasks that come with no tools: a summary, or a suggested reply.
func write(r Request) string {
	lines := strings.Split(strings.TrimSpace(r.LastUserText()), "\n")
	if task := taskPattern.FindStringSubmatch(r.Instructions); task == nil || task[1] == "" {
		return "Thank you for waiting. I am looking into this: " + shorten(lines[len(lines)-1])
	}
	lines = nil
	for _, item := range r.Items {
		lines = append(lines, strings.FieldsFunc(item.Text, func(r rune) bool { return r == '\n' })...)
	}
	const latest = 4
	return "In place of a summary, the last lines: " + shorten(strings.Join(lines[max(len(lines)-latest, 0):], " / "))
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > maxQuoteRunes {
		return string(runes[:maxQuoteRunes]) + "…"
	}
	return text
}
