package llm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/words"
)

// A choice is one thing that the simulated model can do: a tool, or a built-in with one value of its parameter.
type choice struct {
	tool                         Tool
	parameter, name, description string
}

func choicesOf(r Request) (choices []choice) {
	_, handedOver := r.Output(handToAgent)
	parameters := map[string]string{endSession: "outcome", handToQueue: "queue", handToAgent: "agent", sendMedia: "name"}
	for _, tool := range r.Tools {
		switch parameter := parameters[tool.Name]; {
		case tool.Name == setVariables, tool.Name == sendButtons, tool.Name == searchKnowledge:
		case tool.Name == handToAgent && handedOver: // two agents would pass the same words back and forth
		case parameter == "":
			choices = append(choices, choice{tool: tool, name: tool.Name, description: tool.Description})
		default:
			for _, value := range tool.schema().Properties[parameter].Enum {
				name := fmt.Sprint(value)
				_, described, _ := strings.Cut(tool.Description, "\n"+name+": ")
				described, _, _ = strings.Cut(described, "\n")
				choices = append(choices, choice{tool, parameter, name, described})
			}
		}
	}
	return choices
}

func ofTool(choices []choice, name string) []choice {
	return slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return c.tool.Name != name })
}

// bestOf gives the choice that shares the most words with a text, or else the first. A word of its name counts double.
func bestOf(choices []choice, text string) (best choice, matches bool) {
	said, most := stemsOf(text), -1
	shared := func(other string) int {
		return len(slices.DeleteFunc(stemsOf(other), func(stem string) bool { return !slices.Contains(said, stem) }))
	}
	for _, c := range choices {
		score := 2*shared(c.name) + shared(c.description)
		if strings.EqualFold(strings.TrimSpace(text), c.name) {
			return c, true
		}
		if score > most {
			best, most = c, score
		}
	}
	return best, most > 0
}

var (
	humpPattern   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	fillerPattern = regexp.MustCompile(`^(about|answers?|customers?|does|from|gives?|have|need|please|that|their|them|this|want|what|when|where|which|with|your|` +
		`clientes?|como|esse|esta|este|favor|isso|minha|onde|para|pela|pelo|preciso|qual|quando|quero|sobre|voce)$`)
)

// stemsOf lists the beginnings of a text's telling words, so that a plural matches its singular.
func stemsOf(text string) (stems []string) {
	const shortest, kept = 4, 6
	for _, word := range words.Of(humpPattern.ReplaceAllString(text, "$1 $2")) {
		if len([]rune(word)) >= shortest && !fillerPattern.MatchString(word) {
			stem := []rune(strings.TrimSuffix(word, "s"))
			stems = append(stems, string(stem[:min(len(stem), kept)]))
		}
	}
	return slices.Compact(stems)
}

func (c choice) take(said string) Reply {
	arguments := object{c.parameter: c.name}
	switch c.tool.Name {
	case endSession:
		arguments["message"] = label + "Goodbye!"
	case handToQueue:
		arguments["message"], arguments["note"] = label+"I am handing you to "+c.name+".", label+"The customer said: "+shorten(said)
	case handToAgent, sendMedia:
	default:
		var missing []string
		if arguments, missing = c.tool.schema().found(said); len(missing) > 0 {
			return Reply{Text: fmt.Sprintf("%sTo call `%s`, I need: %s.", label, c.name, strings.Join(c.tool.schema().Required, ", "))}
		}
	}
	return Calling(c.tool.Name, arguments)
}
