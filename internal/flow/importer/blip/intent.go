package blip

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/flow/answer"
	"github.com/flowai/flowai/internal/flow/importer"
)

const (
	intentName = "input.intent.name"
	// guessedIntent stands for it, and is set by a global action of the kind guessIntent.
	guessedIntent, guessIntent = "guessed intent", "guess intent"
)

// intent is one that the bots test for, with the beginnings of words that may show it.
type intent struct {
	name  string
	stems []string
}

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	letters   = regexp.MustCompile(`\pL+`)
	// Any request may have these, so they tell no intent from another.
	commonWords = strings.Fields("como fazer falar pedir quero saber sobre para qual mais intencao about what want with make intent")
)

// findIntents stands in for the trained model, which no export holds, with
// words from the name of each intent and the title of the block that it leads to.
func (p *project) findIntents() {
	const maxIntents = 200
	titles := map[string][]string{}
	note := func(conditions []node, title string) {
		for _, written := range conditions {
			c := readCondition(written)
			for _, name := range c.values {
				key := answer.Plain(name)
				if !strings.EqualFold(c.variable, intentName) || c.comparison != "equals" || titles[key] == nil && len(p.intents) == maxIntents {
					continue
				}
				if titles[key] == nil {
					p.intents = append(p.intents, intent{name: name})
				}
				titles[key] = append(titles[key], title)
			}
		}
	}
	for _, b := range p.bots {
		for _, st := range b.everyState() {
			for _, o := range st.outputs {
				if to := b.byID[o.to]; to != nil && to.title != to.id {
					note(o.conditions, to.title)
				} else {
					note(o.conditions, "")
				}
			}
			for _, a := range st.actions() {
				note(a.conditions, "")
			}
		}
	}
	p.giveStems(titles)
	for _, b := range p.bots {
		if len(p.intents) > 0 {
			b.globals.entering = slices.Insert(b.globals.entering, 0, action{kind: guessIntent, onEntering: true})
		}
	}
}

// giveStems leaves out those that two intents have, unless only one has it in its own name.
func (p *project) giveStems(titles map[string][]string) {
	inNames, inAll := map[string]int{}, map[string]int{}
	for i, each := range p.intents {
		for _, stem := range stems(each.name) {
			inNames[stem]++
		}
		p.intents[i].stems = distinct(slices.Concat(stems(each.name), stems(titles[answer.Plain(each.name)][0])), strings.ToLower)
		for _, stem := range p.intents[i].stems {
			inAll[stem]++
		}
	}
	for i, each := range p.intents {
		p.intents[i].stems = slices.DeleteFunc(each.stems, func(stem string) bool {
			return inAll[stem] > 1 && (inNames[stem] != 1 || !slices.Contains(stems(each.name), stem))
		})
	}
}

// stems ends a short word that stands alone, such as sim, with a space: it must be whole.
func stems(text string) (all []string) {
	const shortest, longest, most = 4, 5, 6
	words := letters.FindAllString(answer.Plain(wordStart.ReplaceAllString(text, "$1 $2")), most)
	for _, word := range words {
		switch runes := []rune(word); {
		case slices.Contains(commonWords, word):
		case len(runes) >= shortest:
			all = append(all, string(runes[:min(len(runes), longest)]))
		case len(words) == 1:
			all = append(all, word+" ")
		}
	}
	return distinct(all, strings.ToLower)
}

func (s *scope) guessIntent() []flow.Action {
	var table []any
	for _, each := range s.project.intents {
		words := make([]any, len(each.stems))
		for i, stem := range each.stems {
			words[i] = stem
		}
		table = append(table, map[string]any{"name": each.name, "words": words})
	}
	// The message is folded once, and not for each word.
	heard := s.set(guessedIntent, `" " + fold(`+bare(code(s.content()))+`) + " "`)
	guess := fmt.Sprintf(`find(%s, any(.words, %s contains (" " + #)))?.name ?? ""`, s.helperVariable("intents", table), s.read(guessedIntent))
	return []flow.Action{heard, s.set(guessedIntent, guess)}
}

func (s *scope) intentValue() importer.Part {
	variable := s.read(guessedIntent)
	if len(s.project.intents) == 0 {
		s.todo("Set it before this block, from a condition, a tool or an agent.",
			"Blip's trained model is not in the export, so nothing is recognised: the variable %s is empty.", variable)
	} else {
		s.todo("Add your customers' words to the variable intents, in lower case and without accents, or have an agent choose.",
			"Blip's trained model is not in the export, so %s is only guessed, from words like those in the names of the intents.", variable)
	}
	return computed(variable)
}
