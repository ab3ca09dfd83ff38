package resource

import "slices"

// MatchingCommentRules are the rules of a channel that a comment meets, whichever post it is on.
func MatchingCommentRules(rules []*CommentRule, channel, text string, live bool) (found []*CommentRule) {
	unwanted := OnlyLives
	if live {
		unwanted = OnlyPosts
	}
	for _, rule := range rules {
		if rule.Channel == channel && rule.Only != unwanted && rule.MatchesText(text) {
			found = append(found, rule)
		}
	}
	return found
}

// ChooseCommentRule returns the one of them that acts on a post, which may have several ids, or nil. Of equals, the first wins.
func ChooseCommentRule(matching []*CommentRule, post ...PostID) (best *CommentRule) {
	isThePost := func(id PostID) bool { return slices.Contains(post, id) }
	for _, rule := range matching {
		if (len(rule.Posts) == 0 || slices.ContainsFunc(rule.Posts, isThePost)) && (best == nil || rule.precedence() < best.precedence()) {
			best = rule
		}
	}
	return best
}

// precedence puts moderation first, and then the triggers from the most particular to the most general.
func (r *CommentRule) precedence() int {
	return slices.Index([]bool{
		r.Moderate == ModerateDelete,
		r.Moderate == ModerateHide,
		r.ReadsText() && len(r.Posts) > 0,
		r.ReadsText(),
		len(r.Posts) > 0,
		true,
	}, true)
}
