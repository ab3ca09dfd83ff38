package resource

import (
	"cmp"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/invopop/jsonschema"
)

// The values of a CommentRule's Only and Moderate.
const (
	OnlyPosts      = "posts"
	OnlyLives      = "lives"
	ModerateHide   = "hide"
	ModerateDelete = "delete"
)

// Instagram's limits.
const (
	maxUsernameLength     = 30
	maxPrivateReplyBytes  = 1000
	maxPublicReplyLetters = 2200
)

// CommentRule acts on the comments of an Instagram channel. It either moderates them or is a trigger, which replies.
type CommentRule struct {
	Name    string `json:"name"`
	Channel string `json:"channel" jsonschema_description:"The name of a Channel of type instagram."`

	Only  string   `json:"only,omitempty" jsonschema:"enum=posts,enum=lives" jsonschema_description:"Left out, the rule is for both. Reels and ads are posts."`
	Posts []PostID `json:"posts,omitempty" jsonschema_description:"Limits the rule to these posts, lives or ads, by Meta's id."`

	Keywords []string `json:"keywords,omitempty" jsonschema_description:"Matches a comment that holds one of these as whole words or emoji, whatever the case and accents."`
	Pattern  string   `json:"pattern,omitempty" jsonschema_description:"Matches a comment in which this regular expression (RE2) is found, whatever the case."`
	Links    bool     `json:"links,omitempty" jsonschema_description:"Matches a comment that holds a web address."`

	Moderate string `json:"moderate,omitempty" jsonschema:"enum=hide,enum=delete" jsonschema_description:"What to do with the comment. It then sets off no trigger."`

	PublicReplies []string `json:"publicReplies,omitempty" jsonschema_description:"One of these is posted under the comment. May hold {{ username }}."`
	PrivateReply  string   `json:"privateReply,omitempty" jsonschema_description:"Sent to the commenter's inbox. May hold {{ username }}."`
	Flow          string   `json:"flow,omitempty" jsonschema_description:"The Flow that opens when the person answers the private reply."`
}

// PostID is Meta's id of a post, a live or an ad.
type PostID string

// JSONSchema lets an id go without quotes.
func (PostID) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{OneOf: []*jsonschema.Schema{{Type: "string"}, {Type: "integer"}}}
}

// Ref implements [Resource].
func (r *CommentRule) Ref() Ref { return Ref{Kind: KindCommentRule, Name: r.Name} }

func (r *CommentRule) validate() []problem {
	return slices.Concat(checkName("name", r.Name), checkName("channel", r.Channel), r.checkConditions(), r.checkAction(), r.checkReplies())
}

func itemProblem(field string, i int, message string) problem {
	return problem{[]string{field, strconv.Itoa(i)}, message}
}

func (r *CommentRule) checkConditions() (problems []problem) {
	if !slices.Contains([]string{"", OnlyPosts, OnlyLives}, r.Only) {
		problems = append(problems, problemf("only", "must be %s or %s; leave it out for both", OnlyPosts, OnlyLives))
	}
	for i, id := range r.Posts {
		if len(checkMetaID("posts", string(id))) > 0 {
			problems = append(problems, itemProblem("posts", i, "must be Meta's id of the post, in digits, not its link or the code in its link"))
		}
	}
	for i, keyword := range r.Keywords {
		if len(commentWords(keyword)) == 0 {
			problems = append(problems, itemProblem("keywords", i, "a keyword needs a letter, a digit or an emoji"))
		}
	}
	_, err := regexp.Compile(r.Pattern)
	if cause, invalid := errors.AsType[*syntax.Error](err); invalid {
		problems = append(problems, problemf("pattern", "is not a regular expression in RE2's syntax: %s", cause.Code))
	}
	return problems
}

func (r *CommentRule) checkAction() []problem {
	replies := len(r.PublicReplies) > 0 || r.PrivateReply != "" || r.Flow != ""
	switch {
	case r.Moderate == "" && !replies:
		return []problem{{message: "the rule does nothing: give it moderate, publicReplies or privateReply"}}
	case r.Moderate == "":
		return nil
	case r.Moderate != ModerateHide && r.Moderate != ModerateDelete:
		return []problem{problemf("moderate", "must be %s or %s", ModerateHide, ModerateDelete)}
	case replies:
		return []problem{problemf("moderate", "a rule either moderates or replies: leave out publicReplies, privateReply and flow")}
	case r.Only == OnlyLives:
		return []problem{problemf("moderate", "Instagram lets no app hide or delete the comments of a live")}
	case !r.ReadsText():
		return []problem{problemf("moderate", `needs keywords, pattern or links; to %s every comment, write pattern: "."`, r.Moderate)}
	}
	return nil
}

func (r *CommentRule) checkReplies() (problems []problem) {
	const unknownPlaceholder = "{{ username }} is the only placeholder of a reply"
	longestName := strings.Repeat("n", maxUsernameLength)
	for i, reply := range r.PublicReplies {
		switch text := FillReply(reply, longestName); {
		case strings.TrimSpace(text) == "":
			problems = append(problems, itemProblem("publicReplies", i, "text is required"))
		case strings.Contains(text, "{{"):
			problems = append(problems, itemProblem("publicReplies", i, unknownPlaceholder))
		case utf8.RuneCountInString(text) > maxPublicReplyLetters:
			problems = append(problems, itemProblem("publicReplies", i, "is too long: a comment may have "+strconv.Itoa(maxPublicReplyLetters)+" characters"))
		}
	}
	if len(r.PublicReplies) > 0 && r.Only == OnlyLives {
		problems = append(problems, problemf("publicReplies", "Instagram lets no app reply in public during a live: use privateReply"))
	}
	switch text := FillReply(r.PrivateReply, longestName); {
	case text != "" && strings.TrimSpace(text) == "":
		problems = append(problems, problemf("privateReply", "text is required"))
	case strings.Contains(text, "{{"):
		problems = append(problems, problemf("privateReply", unknownPlaceholder))
	case len(text) > maxPrivateReplyBytes:
		problems = append(problems, problemf("privateReply", "may come to %d bytes, and Instagram allows one message of %d", len(text), maxPrivateReplyBytes))
	}
	if r.Flow != "" && cmp.Or(r.PrivateReply, r.Moderate) == "" {
		problems = append(problems, problemf("flow", "needs a privateReply: the flow opens when the person answers it"))
	}
	return problems
}

func (r *CommentRule) references() []reference {
	all := []reference{{path: []string{"channel"}, to: Ref{Kind: KindChannel, Name: r.Channel}}}
	if r.Flow != "" {
		all = append(all, reference{path: []string{"flow"}, to: Ref{Kind: KindFlow, Name: r.Flow}})
	}
	return all
}

// checkCommentRule refuses a rule that no comment could ever reach.
func (in installation) checkCommentRule(r Resource) []problem {
	if rule, is := r.(*CommentRule); is {
		if channel, found := in.find(Ref{KindChannel, rule.Channel}).(*Channel); found && channel.Type != ChannelInstagram {
			return []problem{problemf("channel", "%s is of type %s, and only Instagram has comments", channel.Ref(), channel.Type)}
		}
	}
	return nil
}

func (r *CommentRule) claims() []claim        { return nil }
func (r *CommentRule) secrets() []secretField { return nil }
func (r *CommentRule) clone() Resource        { return new(*r) }
