package resource

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/flowai/flowai/internal/flow/answer"
)

var (
	// A bare domain counts only with a common ending or a path, for people leave out the space after a full stop.
	// One that follows an @ is a username or part of an e-mail address.
	webAddress = regexp.MustCompile(`(?i)https?://\S|\bwww\.\S|(?:^|[^@\pL\pN._-]|\.\.)(?:[\pL\pN-]+\.)+` +
		`(?:(?:com|net|org|br|io|app|xyz|info|biz|bet)(?:$|[^\pL\pN])|[a-z]{2,}/\S)`)
	usernamePlaceholder = regexp.MustCompile(`(@?)\{\{\s*username\s*\}\}`)
	// A word keeps its accents and invisible characters, which folding removes. Each emoji is a word.
	commentWord = regexp.MustCompile(`[\pL\pN\pM\p{Cf}]+|\p{So}`)
)

// ReadsText reports whether the rule has a condition on what a comment says.
func (r *CommentRule) ReadsText() bool { return len(r.Keywords) > 0 || r.Pattern != "" || r.Links }

// MatchesText reports whether a comment meets any of the rule's conditions on text, or the rule has none.
func (r *CommentRule) MatchesText(text string) bool {
	if !r.ReadsText() || r.Links && webAddress.MatchString(text) {
		return true
	}
	if r.Pattern != "" {
		if found, _ := regexp.MatchString("(?i)"+r.Pattern, text); found { // it compiled when the rule was applied
			return true
		}
	}
	spaced := func(text string) string { return " " + strings.Join(commentWords(text), " ") + " " }
	said := spaced(text)
	return slices.ContainsFunc(r.Keywords, func(keyword string) bool { return strings.Contains(said, spaced(keyword)) })
}

func commentWords(text string) (words []string) {
	for _, word := range commentWord.FindAllString(text, -1) {
		if word = answer.Fold(word); strings.ContainsFunc(word, unicode.IsGraphic) {
			words = append(words, word)
		}
	}
	return words
}

// FillReply puts a commenter's username in a rule's reply. Without a usable one, the placeholder goes, and its @ too.
func FillReply(reply, username string) string {
	return usernamePlaceholder.ReplaceAllStringFunc(reply, func(placeholder string) string {
		if username == "" || len(username) > maxUsernameLength {
			return ""
		}
		at, _, _ := strings.Cut(placeholder, "{{")
		return at + username
	})
}
