package comments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
)

// maxPosts bounds the tries that Meta leaves in doubt.
const maxPosts = 3

// replyPublicly notes each try as in doubt before making it, for Meta would post a repeat twice.
func (j *job) replyPublicly(ctx context.Context) (choreo.Outcome, error) {
	switch {
	case j.Tries.InDoubt:
		return j.settleDoubt(ctx)
	case j.overdue():
		return j.end(event.OutcomeFailed, "no public reply: Meta did not take it within 7 days"), nil
	}
	body, err := json.Marshal(map[string]string{"message": j.PublicReply})
	if err != nil {
		return choreo.Outcome{}, err
	}
	j.Tries.Made, j.Tries.InDoubt, j.Tries.DoubtSince = j.Tries.Made+1, true, time.Time{}
	if err := j.passGate(); err != nil {
		return choreo.Outcome{}, err
	}
	var posted struct{ ID metaID }
	err = j.Graph.Do(ctx, j.channel, meta.Request{
		Method: http.MethodPost, Path: j.Record.CommentID + "/replies", ContentType: "application/json", Body: bytes.NewReader(body),
	}, &posted)
	if err == nil && posted.ID != "" {
		return j.posted(ctx, posted.ID), nil
	}
	if err == nil || errors.Is(err, meta.ErrInDoubt) || isUnexplained(err) {
		j.log().Warn("a public reply is in doubt; its thread will be read", zap.Error(err))
		return j.settleDoubt(ctx)
	}
	j.Tries.Made, j.Tries.InDoubt = j.Tries.Made-1, false
	return j.refused(err, event.OutcomeFailed, "no public reply")
}

func (j *job) posted(ctx context.Context, id metaID) choreo.Outcome {
	// The reply is also known by its author and its words, so this is not worth leaving it in doubt.
	if _, err := j.claim(ctx, commentClaim(id)); err != nil {
		j.log().Warn("the id of a public reply was not saved", zap.Error(err))
	}
	j.Record.PublicReplyID = string(id)
	return j.end(event.OutcomeDone, "")
}

// settleDoubt looks for the reply in its thread. It is posted again only if the whole thread is seen to lack it.
func (j *job) settleDoubt(ctx context.Context) (choreo.Outcome, error) {
	const unknown = "the public reply may not have been posted"
	j.Tries.DoubtSince = cmp.Or(j.Tries.DoubtSince, j.Now())
	if left := j.ResendAfter - j.Now().Sub(j.Tries.DoubtSince); left > 0 {
		return choreo.Outcome{Wait: left, Progress: j.encode()}, nil
	}
	if err := j.passGate(); err != nil {
		return choreo.Outcome{}, err
	}
	var thread struct {
		Data   []comment
		Paging struct{ Next string }
	}
	request := meta.Request{Method: http.MethodGet, Path: j.Thread + "/replies?fields=id,text&limit=50"}
	if err := j.Graph.Do(ctx, j.channel, request, &thread); err != nil {
		return j.refused(err, event.OutcomeUnconfirmed, unknown+", and its thread cannot be read")
	}
	for _, reply := range thread.Data {
		if strings.TrimSpace(reply.Text) == strings.TrimSpace(j.PublicReply) {
			return j.posted(ctx, reply.ID), nil
		}
	}
	switch {
	case thread.Data == nil || thread.Paging.Next != "":
		return j.end(event.OutcomeUnconfirmed, unknown+", and its thread cannot be read whole"), nil
	case j.Tries.Made >= maxPosts:
		return j.end(event.OutcomeFailed, "no public reply: Meta gave no usable answer to any try, and the thread lacks it"), nil
	}
	// In a run of its own: a second pass at the gate would be queued, and lose what this one found.
	j.Tries.InDoubt = false
	return choreo.Outcome{Wait: time.Millisecond, Progress: j.encode()}, nil
}
