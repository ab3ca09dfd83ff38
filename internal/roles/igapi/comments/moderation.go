package comments

import (
	"context"
	"errors"
	"net/http"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
)

// moderate hides or deletes the comment. Either is harmless to repeat.
func (j *job) moderate(ctx context.Context) (choreo.Outcome, error) {
	request, undone := meta.Request{Method: http.MethodPost, Path: j.Record.CommentID + "?hide=true"}, "not hidden"
	if j.Record.Action == event.ActionDelete {
		request, undone = meta.Request{Method: http.MethodDelete, Path: j.Record.CommentID}, "not deleted"
	}
	repeated := j.Tries.InDoubt
	j.Tries.InDoubt = true
	if err := j.passGate(); err != nil {
		return choreo.Outcome{}, err
	}
	var answer struct{ Success bool }
	switch err := j.Graph.Do(ctx, j.channel, request, &answer); {
	case err == nil && answer.Success, repeated && isGone(err) && j.Record.Action == event.ActionDelete:
		return j.end(event.OutcomeDone, ""), nil
	case err == nil:
		return j.end(event.OutcomeFailed, undone+": Meta reports no success"), nil
	default:
		j.Tries.InDoubt = repeated || errors.Is(err, meta.ErrInDoubt)
		return j.refused(err, event.OutcomeFailed, undone)
	}
}
