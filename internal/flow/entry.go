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

// What can choose the flow of a new session.
const (
	OpenedByChannel = "channel"
	OpenedByKeyword = "keyword"
	OpenedByAd      = "ad"
	// OpenedByPromise is the flow of a campaign or a comment rule, and OpenedByNotice an aside.
	OpenedByPromise = "promise"
	OpenedByNotice  = "notice"
)

// Opening is why a session opened in its flow.
type Opening struct {
	By string `json:"by" enum:"channel,keyword,ad,promise,notice"`
	// Rule counts the channel's entry rules from 1.
	Rule int `json:"rule,omitempty"`
	// Match is the rule's keyword or ad, or the kind of what made the promise.
	Match string `json:"match,omitempty"`
}

// ChooseFlow returns the flow of the first rule that matches, or fallback.
func ChooseFlow(rules []EntryRule, fallback string, in Input) string {
	name, _ := Enter(rules, fallback, in)
	return name
}

// Enter is ChooseFlow, and says why.
func Enter(rules []EntryRule, fallback string, in Input) (string, Opening) {
	if len(rules) == 0 {
		return fallback, Opening{By: OpenedByChannel}
	}
	said := spacedWords(in.Text)
	isSaid := func(keyword string) bool { return strings.Contains(said, spacedWords(keyword)) }
	isSource := func(ad string) bool {
		return in.Referral != nil && (ad == "*" && isPaid(in.Referral.SourceType) || ad == in.Referral.SourceID)
	}
	for i, rule := range rules {
		if at := slices.IndexFunc(rule.Ads, isSource); at >= 0 {
			return rule.Flow, Opening{OpenedByAd, i + 1, rule.Ads[at]}
		}
		if at := slices.IndexFunc(rule.Keywords, isSaid); at >= 0 {
			return rule.Flow, Opening{OpenedByKeyword, i + 1, rule.Keywords[at]}
		}
	}
	return fallback, Opening{By: OpenedByChannel}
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
