//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

const commentRules = `
- {kind: CommentRule, name: anything, channel: gram, publicReplies: [Thanks!], privateReply: Hello}
- {kind: CommentRule, name: links, channel: gram, links: true, moderate: hide}
- {kind: CommentRule, name: scam, channel: gram, keywords: [golpe], moderate: delete}
- {kind: CommentRule, name: raffle, channel: gram, posts: [77], keywords: [preço], only: posts, publicReplies: [Free, Gratis]}
- kind: CommentRule
  name: price
  channel: gram
  keywords: [preço]
  publicReplies: ["@{{ username }} o preço está no direct"]
  privateReply: Oi {{ username }}
  flow: prices
- kind: Flow
  name: prices
  start: tell
  blocks:
    tell:
      actions:
        - send: "{{ input.text }}|{{ input.referral.sourceType }}|{{ input.referral.sourceId }}|{{ input.referral.clickId }}|{{ input.referral.headline }}"
`

type apiCommentActivation struct {
	Rule, Action, Outcome, CommentID, PostID, Username, Text, PublicReplyID string
	Live                                                                    bool
	PrivateReply                                                            struct{ Status, Error, Flow string }
}

func TestACommentIsAnsweredOnceAndItsAnswerOpensTheFlow(t *testing.T) {
	t.Parallel()
	for db, flavour := range map[database]login{sqlite: instagramLogin, postgres: facebookLogin} {
		t.Run(string(db)+" "+string(flavour), func(t *testing.T) {
			w := newIGWorld(t, db, flavour)
			w.apply(commentRules)
			w.startMany("all", "ig-api")
			// Our reply holds the keyword, and comes back before its id is known.
			w.ig.OnCommentCall(func(instagram.CommentCall) instagram.Fault { return instagram.Fault{EchoFirst: true} })
			const asked, answered = "PRECO? {{ 1+1 }}", "@follower.1 o preço está no direct"
			stranger := w.follower(1)
			id, body, err := stranger.ComposeComment(instagram.Comment{PostID: "42", Text: asked})
			w.must(err)
			w.deliverComments(body, body, body)
			w.expectActivation(id, "price reply done")
			stranger.expect("Oi follower.1")
			w.settle()
			_, replies := w.ig.Thread(id)

			// However late it is repeated, and however little says that a comment is ours.
			w.must(w.redis().FlushAll(t.Context()).Err())
			w.deliverComments(body,
				w.commentWebhook("comments", fmt.Sprintf(`{"id":%q,"text":"preço","from":{"id":"9"},"media":{"id":"42"}}`, replies[0].ID)),
				w.commentWebhook("comments", fmt.Sprintf(`{"id":"1","parent_id":%q,"text":%q,"from":{"id":"9"},"media":{"id":"42"}}`, id, answered)),
				w.commentWebhook("comments", `{"comment_id":2,"text":"golpe","from":{"id":"9","username":"Gram.Oficial"},"media":{"id":"42"}}`),
				w.commentWebhook("comments", fmt.Sprintf(`{"id":"3","text":"preço","from":{"id":%q},"media":{"id":"42"}}`, w.knownAccounts()[0].ID)))
			w.settle()
			equal(t, "the public replies", w.publicReplies(id), []string{answered})
			equal(t, "the sends", w.ig.Calls(), 1)
			want := apiCommentActivation{
				Rule: "price", Action: "reply", Outcome: "done", CommentID: id, PostID: "42", Username: "follower.1", Text: asked, PublicReplyID: replies[0].ID,
			}
			got := list[apiCommentActivation](w.world, "/comment-activations?channel=gram")
			want.PrivateReply.Status, want.PrivateReply.Flow = stranger.stored("out", "status")[0], "prices"
			equal(t, "the activations", got, []apiCommentActivation{want})

			stranger.say("sim", "again")
			stranger.expect("Oi follower.1", "sim|comment|42|"+id+"|"+asked, "1 again")
			w.expectNoDeadLetters()
			equal(t, "the numbers of the first message and its answer", []string{stranger.stored("out", "seq")[0], stranger.stored("in", "seq")[0]}, []string{"1", "2"})
			equal(t, "the stored replies", len(stranger.stored("out", "text")), 3)
		})
	}
}

func TestOneCommentRuleActsAndWhatItCannotDoIsRecorded(t *testing.T) {
	w := newIGWorld(t, sqlite, instagramLogin)
	w.apply(commentRules)
	w.start("all")
	const anonymous = "Meta names no author, so it may be the account's own"
	for i, c := range []struct {
		instagram.Comment
		activation      string
		hidden, deleted bool
		public, private int
	}{
		{Comment: instagram.Comment{Text: "preço em loja.example/x"}, activation: "links hide done", hidden: true},
		{Comment: instagram.Comment{Text: "Golpe: loja.example/x"}, activation: "scam delete done", deleted: true},
		{Comment: instagram.Comment{Text: "preço", PostID: "77"}, activation: "raffle reply done", public: 1},
		{Comment: instagram.Comment{Text: "preço", PostID: "77", Terse: true}, activation: "raffle reply done", public: 1},
		{Comment: instagram.Comment{Text: "preços"}, activation: "anything reply done", public: 1, private: 1},
		{Comment: instagram.Comment{Text: "preço", PostID: "77", Live: true}, activation: "price reply partial: no public reply: Instagram allows none during a live", private: 1},
		{Comment: instagram.Comment{Text: "preço? golpe", Live: true}, activation: "scam delete skipped: Instagram lets no app hide or delete the comments of a live"},
		{Comment: instagram.Comment{Text: "preço", At: time.Now().AddDate(0, 0, -8)}, activation: "price reply skipped: no reply: the comment is more than 7 days old"},
		{Comment: instagram.Comment{Text: "golpe", At: time.Now().AddDate(0, 0, -8)}, activation: "scam delete done", deleted: true},
	} {
		who := w.follower(i)
		id := who.comment(c.Comment)
		w.expectActivation(id, c.activation)
		w.settle()
		now, replies := w.ig.Thread(id)
		equal(t, c.activation+": hidden, deleted, public and private replies",
			[]any{now.Hidden, now.Deleted, len(replies), len(who.Received())}, []any{c.hidden, c.deleted, c.public, c.private})
	}

	chatty := w.follower(20)
	top := chatty.comment(instagram.Comment{Text: "nice"})
	w.expectActivation(top, "anything reply done")
	w.expectActivation(chatty.comment(instagram.Comment{ParentID: top, Text: "welcome"}), "anything reply partial: no public reply: this person already had one in this thread")

	faults, unreadable := w.failCommentCalls(), map[string][]instagram.Fault{instagram.CommentRead: {{Code: 10}}}
	w.expectActivation(faults.comment(w.follower(21), instagram.Comment{Text: "golpe", Terse: true}, unreadable), "scam hide done: not deleted: "+anonymous)
	w.expectActivation(faults.comment(w.follower(21), instagram.Comment{Text: "preço", Terse: true}, unreadable), "price reply skipped: no reply: "+anonymous)

	_, late, err := w.follower(22).ComposeComment(instagram.Comment{Text: "preço", PostID: "88", Live: true})
	w.must(err)
	w.ig.EndLive("88")
	mention := w.commentWebhook("mentions", `{"comment_id":"5","media_id":"6"}`)
	w.deliverComments(late, mention, mention, w.commentWebhook("comments", `{"id":"7","text":["not text"]}`))
	contains(t, "the dead letter", w.deadLetters(1)[0].Cause, "the comment cannot be read")
	w.expectActivation("5", "- mention done")
	afterTheLive := list[apiCommentActivation](w.world, "/comment-activations?post=88")[0]
	equal(t, "a private reply after its live", []any{afterTheLive.Live, afterTheLive.PrivateReply.Status, afterTheLive.PrivateReply.Error != ""}, []any{true, "failed", true})
	equal(t, "the status for an unknown outcome", w.api(http.MethodGet, "/comment-activations?outcome=fine").status, http.StatusUnprocessableEntity)
}

func TestCommentsOutlastMetasFaultsAndACrashWithNoSecondReply(t *testing.T) {
	w := newIGWorld(t, postgres, instagramLogin, shortLease, quickResend)
	w.apply(commentRules)
	gateway := w.startMany("ig-api", "orchestrator,engine,core")[0]
	type failing = map[string][]instagram.Fault
	const reply, read, hide, remove = instagram.CommentReply, instagram.CommentReplies, instagram.CommentHide, instagram.CommentDelete
	lost := instagram.Fault{AcceptAnyway: true, Drop: true}
	cases := []struct {
		id, text, activation string
		faults               failing
		public               int
	}{
		{text: "hi", faults: failing{reply: {{Code: 2}, {Code: 4}}}, activation: "anything reply done", public: 1},
		{text: "hi", faults: failing{reply: {lost}, read: {{Code: 2}}}, activation: "anything reply done", public: 1},
		{text: "hi", faults: failing{reply: {{HTTPStatus: http.StatusBadGateway}}}, activation: "anything reply done", public: 1},
		{text: "hi", faults: failing{reply: {{Code: 10}}}, activation: "anything reply partial: no public reply: (#10) simulated failure"},
		{
			text: "preço", faults: failing{reply: {lost}, read: {{Code: 10}}}, public: 1,
			activation: "raffle reply unconfirmed: the public reply may not have been posted, and its thread cannot be read: (#10) simulated failure",
		},
		{text: "golpe", faults: failing{remove: {lost}}, activation: "scam delete done"},
		{text: "www.example", faults: failing{hide: {{Code: 190}}}, activation: "links hide done"},
		{text: "www.example", faults: failing{hide: {{Code: 200}}}, activation: "links hide failed: not hidden: (#200) simulated failure"},
	}
	faults := w.failCommentCalls()
	for i, c := range cases {
		cases[i].id = faults.comment(w.follower(i), instagram.Comment{PostID: "77", Text: c.text}, c.faults)
	}
	for _, c := range cases {
		w.expectActivation(c.id, c.activation)
		equal(t, c.activation+": the public replies", len(w.publicReplies(c.id)), c.public)
	}
	w.settle()
	equal(t, "the resolved alerts about the token", w.count("alerts WHERE key = 'comments/gram' AND resolved_at IS NOT NULL"), 1)

	victim := w.follower(20)
	id := faults.comment(victim, instagram.Comment{Text: "hi"}, failing{reply: {{BlockAnswer: make(chan struct{})}}})
	w.eventually("the public reply", func() bool { return len(w.publicReplies(id)) == 1 })
	victim.expect("Hello")
	gateway.kill()
	gateway.restart()
	w.expectActivation(id, "anything reply done")
	w.expectNoDeadLetters()
	equal(t, "the calls to reply in public", faults.made(reply, id), 1)
	equal(t, "the private replies", victim.stored("out", "text"), []string{"Hello"})
}
