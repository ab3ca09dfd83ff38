package agentloop

import (
	"slices"

	"github.com/flowai/flowai/internal/llm"
)

func withoutReasoning(items []llm.Item) []llm.Item {
	return slices.DeleteFunc(slices.Clone(items), func(item llm.Item) bool { return item.Kind == llm.Reasoning })
}

// unanswered lists the calls that have no output yet, in order.
func unanswered(history []llm.Item) (calls []llm.Item) {
	for _, item := range history {
		switch item.Kind {
		case llm.Call:
			calls = append(calls, item)
		case llm.Output:
			calls = slices.DeleteFunc(calls, func(call llm.Item) bool { return call.CallID == item.CallID })
		}
	}
	return calls
}

// trim drops the oldest exchanges until the history fits, and reports whether
// it dropped any. It cuts only before a customer's message, which never stands
// between a call and its output, and always keeps the latest of them.
func (t *Turn) trim(tokens int) bool {
	size, cut := llm.Request{Items: t.History}.Tokens(), 0
	for i, dropped := 0, 0; i < t.Given && size > tokens; i++ {
		if t.History[i].Kind == llm.User {
			size, cut, dropped = size-dropped, i, 0
		}
		dropped += t.History[i].Tokens()
	}
	t.History, t.Given = t.History[cut:], t.Given-cut
	return cut > 0
}
