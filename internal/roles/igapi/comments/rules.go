package comments

import (
	"slices"

	"github.com/flowai/flowai/internal/resource"
)

// candidates lists the channel's rules that suit what a comment says, wherever it was written.
func candidates(rules []*resource.CommentRule, channel string, c comment) (found []*resource.CommentRule) {
	unwanted := resource.OnlyLives
	if c.live {
		unwanted = resource.OnlyPosts
	}
	for _, rule := range rules {
		if rule.Channel == channel && rule.Only != unwanted && rule.MatchesText(c.Text) {
			found = append(found, rule)
		}
	}
	return found
}

// choose returns the one candidate that acts, or nil. Of equals, the first wins.
func choose(candidates []*resource.CommentRule, c comment) (best *resource.CommentRule) {
	isThePost := func(id resource.PostID) bool {
		return slices.Contains([]metaID{c.Media.ID, c.Media.OriginalID, c.Media.AdID}, metaID(id))
	}
	for _, rule := range candidates {
		if (len(rule.Posts) == 0 || slices.ContainsFunc(rule.Posts, isThePost)) && (best == nil || precedence(rule) < precedence(best)) {
			best = rule
		}
	}
	return best
}

// precedence puts moderation first, and then the triggers from the most particular to the most general.
func precedence(rule *resource.CommentRule) int {
	return slices.Index([]bool{
		rule.Moderate == resource.ModerateDelete,
		rule.Moderate == resource.ModerateHide,
		rule.ReadsText() && len(rule.Posts) > 0,
		rule.ReadsText(),
		len(rule.Posts) > 0,
		true,
	}, true)
}
