package flow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/flow/answer"
)

// EntryRule picks the flow of a new session from its first message.
type EntryRule struct {
	Keywords []string `json:"keywords,omitempty" jsonschema_description:"Matches a message that holds one of these as whole words, whatever the case and accents."`
	Ads      []string `json:"ads,omitempty" jsonschema_description:"Matches a message that came from one of these ads, by id; * is any."`
	Flow     string   `json:"flow" jsonschema_description:"The flow in which the session opens."`
}

// CheckEntryRules returns problems whose paths start at a rule's index.
func CheckEntryRules(rules []EntryRule) []Problem {
	var c compiler
	for i, rule := range rules {
		at := path{}.index(i)
		if len(rule.Keywords)+len(rule.Ads) == 0 {
			c.reportf(at, "an entry rule needs keywords or ads")
		}
		for j, keyword := range rule.Keywords {
			if isBlank(spacedWords(keyword)) {
				c.reportf(at.field("keywords").index(j), "a keyword needs a letter or a digit")
			}
		}
		if j := slices.IndexFunc(rule.Ads, isBlank); j >= 0 {
			c.reportf(at.field("ads").index(j), `the id of an ad is required, or "*" for any`)
		}
		if isBlank(rule.Flow) {
			c.reportf(at.field("flow"), "the name of a flow is required")
		}
	}
	return c.problems
}

// ChooseFlow returns the flow of the first rule that matches, or fallback.
func ChooseFlow(rules []EntryRule, fallback string, in Input) string {
	if len(rules) == 0 {
		return fallback
	}
	said := spacedWords(in.Text)
	isSaid := func(keyword string) bool { return strings.Contains(said, spacedWords(keyword)) }
	isSource := func(ad string) bool {
		return in.Referral != nil && (ad == "*" && isPaid(in.Referral.SourceType) || ad == in.Referral.SourceID)
	}
	for _, rule := range rules {
		if slices.ContainsFunc(rule.Ads, isSource) || slices.ContainsFunc(rule.Keywords, isSaid) {
			return rule.Flow
		}
	}
	return fallback
}

// isPaid tells an ad or a boosted post from Instagram's stories, links and comments.
func isPaid(sourceType string) bool {
	return sourceType == "" || sourceType == "ad" || sourceType == "post"
}

// spacedWords folds text, and leaves exactly one space on each side of every word.
func spacedWords(text string) string {
	words := strings.FieldsFunc(answer.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
