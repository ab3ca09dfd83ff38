package comments

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

const (
	// replyLimit is how long after a comment Instagram takes a private reply.
	replyLimit    = 7 * 24 * time.Hour
	lookUpTimeout = 5 * time.Second
)

// The names of claims. Meta repeats webhooks for days, long after Redis has forgotten the first.

// commentClaim is acting on a comment. Our own replies are claimed as they are posted.
func commentClaim(id metaID) string { return "comment/" + string(id) }

func mentionClaim(c comment) string { return "mention/" + string(c.Media.ID) + "/" + string(c.ID) }

// answerClaim is answering a person in a thread, which is done once so that two bots cannot talk for ever.
func answerClaim(thread, userID string) string { return "answer/" + thread + "/" + userID }

// wordsClaim marks a text as ours in a thread, since a reply can come back before Meta has told us its id.
func wordsClaim(thread, text string) string {
	return "words/" + ids.Derive(thread, strings.TrimSpace(text))
}

// decide makes the plan, and reports whether there is one.
func (j *job) decide(ctx context.Context) (bool, error) {
	c, err := parse(j.delivery.Event)
	if err != nil {
		return false, choreo.Permanent(err)
	}
	j.describe(c)
	if j.delivery.Event.Field == event.FieldMentions {
		j.Record.Action, j.Record.Outcome = event.ActionMention, event.OutcomeDone
		return j.claim(ctx, mentionClaim(c))
	}
	rules := resource.MatchingCommentRules(j.Catalog.CommentRules(), j.channel.Name, c.Text, c.live)
	if len(rules) == 0 {
		return false, nil
	}
	if c.From.ID == "" || c.Media.ID == "" {
		j.lookUp(ctx, &c)
		j.describe(c)
	}
	rule := resource.ChooseCommentRule(rules, resource.PostID(c.Media.ID), resource.PostID(c.Media.OriginalID), resource.PostID(c.Media.AdID))
	if rule == nil {
		return false, nil
	}
	if ours, err := j.isOurs(ctx, c); err != nil || ours {
		return false, err
	}
	if first, err := j.claim(ctx, commentClaim(c.ID)); err != nil || !first {
		return false, err
	}
	j.Record.Rule = rule.Name
	if rule.Moderate != "" {
		j.planModeration(rule)
		return true, nil
	}
	return true, j.planReplies(ctx, rule)
}

func (j *job) describe(c comment) {
	j.Thread = c.thread()
	j.Record = event.IGCommentActivation{
		Channel: j.channel.Name, CommentID: string(c.ID), PostID: string(c.Media.ID), Live: c.live,
		UserID: string(c.From.ID), Username: c.From.Username, Text: c.Text,
	}
}

// lookUp asks Meta for the author or post that a webhook left out. The comment goes on without them if it must.
func (j *job) lookUp(ctx context.Context, c *comment) {
	var known comment
	request := meta.Request{Method: http.MethodGet, Path: string(c.ID) + "?fields=from,media", Timeout: lookUpTimeout}
	if err := j.Graph.Do(ctx, j.channel, request, &known); err != nil {
		j.log().Info("the comment's author and post could not be looked up", zap.Error(err))
		return
	}
	c.From.ID, c.From.Username = cmp.Or(c.From.ID, known.From.ID), cmp.Or(c.From.Username, known.From.Username)
	c.Media.ID = cmp.Or(c.Media.ID, known.Media.ID)
}

// isOurs tells the account's own comments, which Meta delivers like anybody's.
func (j *job) isOurs(ctx context.Context, c comment) (bool, error) {
	if j.isAccount(c) {
		return true, nil
	}
	if c.ParentID == "" {
		return false, nil
	}
	return j.Store.CommentClaimed(ctx, j.delivery.Event.Account, wordsClaim(c.thread(), c.Text))
}

func (j *job) isAccount(c comment) bool {
	name := strings.TrimPrefix(j.channel.Username, "@")
	return string(c.From.ID) == j.channel.AccountID || name != "" && strings.EqualFold(c.From.Username, name)
}

func (j *job) planModeration(rule *resource.CommentRule) {
	j.Record.Action = event.ActionHide
	if rule.Moderate == resource.ModerateDelete {
		j.Record.Action = event.ActionDelete
	}
	if j.Record.Live {
		j.note(event.OutcomeSkipped, "Instagram lets no app hide or delete the comments of a live")
		return
	}
	j.Moderates = true
	// Hiding can be undone, and does nothing to the account's own comments.
	if j.Record.Action == event.ActionDelete && j.Record.UserID == "" {
		j.Record.Action, j.Record.Reason = event.ActionHide, "not deleted: Meta names no author, so it may be the account's own"
	}
}

func (j *job) planReplies(ctx context.Context, rule *resource.CommentRule) error {
	r := &j.Record
	r.Action = event.ActionReply
	switch {
	case r.UserID == "":
		j.note(event.OutcomeSkipped, "no reply: Meta names no author, so it may be the account's own")
		return nil
	case j.overdue():
		j.note(event.OutcomeSkipped, "no reply: the comment is more than 7 days old")
		return nil
	}
	j.PrivateReply, j.Flow = resource.FillReply(rule.PrivateReply, r.Username), rule.Flow
	if len(rule.PublicReplies) == 0 {
		return nil
	}
	if r.Live {
		j.note(event.OutcomeSkipped, "no public reply: Instagram allows none during a live")
		return nil
	}
	first, err := j.claim(ctx, answerClaim(j.Thread, r.UserID))
	if err != nil {
		return err
	}
	if !first {
		j.note(event.OutcomeSkipped, "no public reply: this person already had one in this thread")
		return nil
	}
	j.PublicReply = resource.FillReply(rule.PublicReplies[rand.IntN(len(rule.PublicReplies))], r.Username)
	_, err = j.claim(ctx, wordsClaim(j.Thread, j.PublicReply))
	return err
}

// deadline is when the comment can no longer be answered in private, and is no longer worth waiting for Meta.
func (j *job) deadline() time.Time {
	return cmp.Or(j.delivery.Event.At, j.Now()).Add(replyLimit).UTC()
}

func (j *job) overdue() bool { return !j.Now().Before(j.deadline()) }
