package comments

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
)

// CommentTrialRequest is a rule as it is being written, and a comment.
type CommentTrialRequest struct {
	Name     string          `json:"name" doc:"The rule takes the place of any saved one of this name."`
	Spec     json.RawMessage `json:"spec" doc:"As for PUT /resources/CommentRule/{name}."`
	Text     string          `json:"text" maxLength:"2200"`
	Username string          `json:"username,omitempty"`
	PostID   string          `json:"postId,omitempty"`
	Live     bool            `json:"live,omitempty"`
}

// CommentTrial is what the channel's rules would do about a comment.
type CommentTrial struct {
	Matches bool   `json:"matches" doc:"Whether the comment meets the given rule, though another may come first."`
	Rule    string `json:"rule,omitempty" doc:"The one that would act. The rest is what it would do."`

	Moderate      string   `json:"moderate,omitempty" enum:"hide,delete" doc:"Instagram allows neither this nor a public reply on a live."`
	PublicReplies []string `json:"publicReplies,omitempty" doc:"One of these."`
	PrivateReply  string   `json:"privateReply,omitempty"`
	Flow          string   `json:"flow,omitempty"`
}

// RegisterTrial adds the route that tries a rule among the saved ones.
func RegisterTrial(api rest.API, saved func() []*resource.CommentRule) {
	route := rest.Route{
		ID: "tryCommentRule", Method: http.MethodPost, Path: "/comment-rules/trial", Unaudited: true,
		Summary: "Tell what a comment would set off, without doing it",
	}
	rest.Handle(api, route, func(_ context.Context, r *struct{ Body CommentTrialRequest }) (CommentTrial, error) {
		return try(r.Body, saved())
	})
}

func try(r CommentTrialRequest, saved []*resource.CommentRule) (trial CommentTrial, err error) {
	document, err := resource.ParseSpec(resource.Ref{Kind: resource.KindCommentRule, Name: r.Name}, r.Spec)
	if err != nil {
		return trial, rest.InvalidSpec(err)
	}
	draft := document.Resource.(*resource.CommentRule)
	acting := func(rules ...*resource.CommentRule) *resource.CommentRule {
		return resource.ChooseCommentRule(resource.MatchingCommentRules(rules, draft.Channel, r.Text, r.Live), resource.PostID(r.PostID))
	}
	all := append(slices.DeleteFunc(slices.Clone(saved), func(rule *resource.CommentRule) bool { return rule.Name == draft.Name }), draft)
	slices.SortFunc(all, func(a, b *resource.CommentRule) int { return cmp.Compare(a.Name, b.Name) })
	rule := acting(all...)
	if rule == nil {
		return trial, nil
	}
	trial = CommentTrial{Matches: acting(draft) != nil, Rule: rule.Name, PrivateReply: resource.FillReply(rule.PrivateReply, r.Username), Flow: rule.Flow}
	if !r.Live {
		trial.Moderate = rule.Moderate
		for _, reply := range rule.PublicReplies {
			trial.PublicReplies = append(trial.PublicReplies, resource.FillReply(reply, r.Username))
		}
	}
	return trial, nil
}
