package words

import (
	"slices"
	"strings"
)

// maxAsked bounds the work of one question. Of more words, the longest count.
const maxAsked = 24

// common words of Portuguese and English, as [Of] spells them, say nothing of what is sought.
const common = ` a o e as os um uma uns umas de do da dos das em no na nos nas ao aos por pelo pela para pra com que qual quais
 quanto quanta quantos quantas como onde quando se ou eu me meu minha seu sua voce voces vc vcs ele ela eles elas isso isto
 esse essa este esta tem ha ser foi mais sobre
 the an of to in on at for with and or is are was be does did can could i my you your we it its this that what which how
 where when who there have has about s `

// OfQuestion lists the words of a question that are worth seeking, each with the forms that it may have in a text.
func OfQuestion(question string) (sought [][]string) {
	all, idle := Of(question), strings.Fields(common)
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(idle, word) })
	if len(telling) == 0 {
		telling = all
	}
	slices.SortStableFunc(telling, func(a, b string) int { return len(b) - len(a) })
	for _, word := range telling[:min(len(telling), maxAsked)] {
		if !slices.ContainsFunc(sought, func(forms []string) bool { return slices.Contains(forms, word) }) {
			sought = append(sought, formsOf(word))
		}
	}
	return sought
}

// formsOf gives a word with all that may be its singular or plural in either language.
// Most of those are no words, and so match nothing.
func formsOf(word string) []string {
	const shortestSingular = 3
	forms := []string{word}
	for _, endings := range [][2]string{
		{"", "s"}, {"s", "ses"}, {"z", "zes"},
		{"r", "res"}, {"ao", "oes"}, {"ao", "aes"}, {"m", "ns"}, {"al", "ais"}, {"el", "eis"}, {"ol", "ois"}, {"ul", "uis"}, {"il", "is"}, {"il", "eis"},
		{"x", "xes"}, {"ch", "ches"}, {"sh", "shes"}, {"o", "oes"}, {"y", "ies"}, {"f", "ves"}, {"fe", "ves"},
	} {
		singular, plural := endings[0], endings[1]
		if stem, is := strings.CutSuffix(word, singular); is && len(word) >= shortestSingular {
			forms = append(forms, stem+plural)
		}
		if stem, is := strings.CutSuffix(word, plural); is && len(stem+singular) >= shortestSingular {
			forms = append(forms, stem+singular)
		}
	}
	return forms
}
