//go:build unix

package e2e

import (
	"context"
	"fmt"
	"sync"

	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// comment writes a comment, and waits until its webhook is accepted.
func (f follower) comment(c instagram.Comment) (id string) {
	f.w.t.Helper()
	id, body, err := f.ComposeComment(c)
	f.w.must(err)
	f.w.deliverComments(body)
	return id
}

// deliverComments posts webhook bodies to "gram", all at once.
func (w *igWorld) deliverComments(bodies ...[]byte) {
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	var all sync.WaitGroup
	for _, body := range bodies {
		all.Go(func() {
			if err := w.ig.Deliver(ctx, gram, body); err != nil {
				w.t.Error(err)
			}
		})
	}
	all.Wait()
}

// commentWebhook is a body for "gram" about a comment that the sandbox need not know.
func (w *igWorld) commentWebhook(field, value string) []byte {
	return fmt.Appendf(nil, `{"object":"instagram","entry":[{"id":%q,"changes":[{"field":%q,"value":%s}]}]}`, w.knownAccounts()[0].ID, field, value)
}

// publicReplies returns the texts under a comment.
func (w *igWorld) publicReplies(id string) (texts []string) {
	_, replies := w.ig.Thread(id)
	for _, reply := range replies {
		texts = append(texts, reply.Text)
	}
	return texts
}

// expectActivation waits for a comment's one activation, written as "rule action outcome" and any ": reason".
func (w *igWorld) expectActivation(commentID, want string) {
	w.t.Helper()
	var got []string
	w.eventually("the activation "+want, func() bool {
		got = w.query(`SELECT COALESCE(rule, '-') || ' ' || action || ' ' || outcome || COALESCE(': ' || reason, '')
			FROM instagram_comment_activations WHERE comment_id = $1`, commentID)
		return len(got) > 0
	})
	equal(w.t, "the activations of "+commentID, got, []string{want})
}

// commentFaults gives faults to the first calls about comments.
type commentFaults struct {
	mu     sync.Mutex
	faults map[instagram.CommentCall][]instagram.Fault
	calls  map[instagram.CommentCall]int
}

func (w *igWorld) failCommentCalls() *commentFaults {
	f := &commentFaults{faults: map[instagram.CommentCall][]instagram.Fault{}, calls: map[instagram.CommentCall]int{}}
	w.ig.OnCommentCall(func(call instagram.CommentCall) (fault instagram.Fault) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.calls[call]++; f.calls[call] <= len(f.faults[call]) {
			fault = f.faults[call][f.calls[call]-1]
		}
		return fault
	})
	return f
}

// comment is follower.comment, with faults by action.
func (f *commentFaults) comment(by follower, c instagram.Comment, faults map[string][]instagram.Fault) (id string) {
	by.w.t.Helper()
	id, body, err := by.ComposeComment(c)
	by.w.must(err)
	f.mu.Lock()
	for action, list := range faults {
		f.faults[instagram.CommentCall{Action: action, CommentID: id}] = list
	}
	f.mu.Unlock()
	by.w.deliverComments(body)
	return id
}

func (f *commentFaults) made(action, commentID string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.calls[instagram.CommentCall{Action: action, CommentID: commentID}]
}
