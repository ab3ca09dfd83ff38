package choreo

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/flowai/flowai/internal/ids"
)

// encode turns an outcome into a commit, and gives the memo as that would leave it.
func (j *job) encode(act string, o Outcome) (*wireCommit, memo, error) {
	if err := j.check(act, o); err != nil {
		return nil, j.memo, err
	}
	e := encoder{job: j, memo: j.memo}
	c := &wireCommit{Act: act, Entry: j.entry, Token: j.token, Cancel: o.Cancel, UnlessInput: o.UnlessInput, Noted: j.noted, batch: j.batch}
	for _, output := range o.Emit {
		wire, err := output.encode(e.nextID())
		e.err = errors.Join(e.err, err)
		c.Emit, c.Trace = append(c.Emit, wire), j.trace()
	}

	if j.hasTurn() {
		c.Turn, c.Name = j.field(fieldKey), o.Name
	}
	if o.Conversation != nil {
		var err error
		c.Conversation, err = o.Conversation.encode()
		e.err = errors.Join(e.err, err)
	}
	if o.Input != nil {
		if c.Input = e.mail(classInput, &Mail{event: o.Input}); c.Input != nil {
			c.Input.Aside = o.Input.Aside != nil
		}
	}
	if o.State != nil {
		c.State = new(string(o.State))
	}
	if o.Episode != nil {
		c.Episode = new(string(o.Episode))
	}
	if o.Aside != nil {
		c.Aside = &wireAside{State: string(o.Aside.State), Diverts: o.Aside.Diverts}
	}
	for _, timer := range o.Timers {
		if mail := e.mail(classEvent, timer.Mail); mail != nil {
			mail.Timer = timer.Name
			c.Timers = append(c.Timers, wireTimer{At: timer.At.UnixMilli(), Mail: mail})
		}
	}
	if o.Listen != nil {
		c.Listen = &wireListening{Key: o.Listen.Key, Until: o.Listen.Until.UnixMilli()}
	}
	if o.Unheard != "" {
		c.Unheard = &wireNotice{Key: o.Unheard, KeepFor: NoticeLifetime.Milliseconds()}
	}
	if o.HandTo != nil {
		c.HandTo = e.mail(classHandoff, o.HandTo)
	}

	if o.Through != nil {
		c.Gate = &wireGate{Name: o.Through.Name, Pace: 1000 / float64(o.Through.PerSecond), Yield: o.Through.Yield}
	}
	if o.Shut != nil {
		c.Shut = &wireGate{Name: o.Shut.Gate, Period: o.Shut.For.Milliseconds()}
	}
	if o.Progress != nil {
		e.memo.Progress = o.Progress
	}
	if o.AwaitSignal {
		e.memo.Awaits = cmp.Or(o.SignalName, j.field(fieldID))
	}
	c.Awaits = e.memo.Awaits
	switch act {
	case actFinish:
		c.bare = !j.noted && len(c.Emit) == 0 && c.Turn == "" && c.Conversation == nil && c.Shut == nil && c.Awaits == ""
	case actCheckpoint:
		c.Memo, c.NextToken = e.memo.encode(), nextToken(j.token)
	case actWait:
		c.Memo, c.Wakeable = e.memo.encode(), c.Awaits != "" && j.signal == ""
		c.Delay = (o.Wait + time.Millisecond - 1).Milliseconds()
	}
	return c, e.memo, e.err
}

// nextToken differs from every earlier token of the run, and is no longer than it need be.
func nextToken(token string) string { return ids.Derive(token, "") }

// check refuses an outcome that asks for what its delivery cannot do.
func (j *job) check(act string, o Outcome) error {
	switch {
	case !j.hasTurn() && (o.State != nil || o.Episode != nil || o.Aside != nil || o.Name != "" || o.Listen != nil || o.HandTo != nil || len(o.Timers)+len(o.Cancel) > 0):
		return errors.New("only a delivery with a session's turn can change the session")
	case j.hasTurn() && o.Conversation != nil:
		return errors.New("a delivery with a session's turn cannot name another conversation")
	case o.UnlessInput && (act != actCheckpoint || !j.hasTurn()):
		return errors.New("only a checkpoint with a session's turn can depend on its mailbox")
	case !utf8.Valid(o.State) || !utf8.Valid(o.Episode) || o.Aside != nil && !utf8.Valid(o.Aside.State):
		return errBinaryState
	case o.Input != nil && o.Conversation == nil:
		return errors.New("an input needs its conversation")
	case o.HandTo != nil && act != actFinish:
		return errors.New("only the outcome that finishes an entry can hand the conversation over")
	case o.Wait > 0 && act == actCheckpoint:
		return errors.New("a checkpoint cannot wait")
	case o.Through != nil && (act != actCheckpoint || o.Through.PerSecond <= 0):
		return errors.New("a gate needs a checkpoint and a positive rate")
	}
	for _, timer := range o.Timers {
		if timer.Name == "" || timer.Mail == nil {
			return errors.New("a timer needs a name and mail")
		}
	}
	for _, output := range o.Emit {
		own := j.hasTurn() && output.key == j.field(fieldKey) || o.Conversation != nil && output.key == o.Conversation.SessionID
		if output.numbered && !own {
			return fmt.Errorf("an event for session %q cannot be numbered from outside it", output.key)
		}
		if output.signal != nil {
			return errors.New("only Publish can send a signal")
		}
	}
	return nil
}

// encoder names the things that one outcome gives rise to.
type encoder struct {
	job  *job
	memo memo
	err  error
}

// nextID goes on counting from the last checkpoint. It depends on group and
// epoch too, since a take-over sends one mail through a second handler.
func (e *encoder) nextID() string {
	var epoch int64
	if e.job.hasTurn() {
		epoch = e.job.epoch()
	}
	e.memo.Outputs++
	return ids.Derive(e.job.field(fieldID), fmt.Sprintf("%s/%d/%d", e.job.seat.group.Name, epoch, e.memo.Outputs))
}

func (e *encoder) mail(class string, mail *Mail) *wireMail {
	wire, err := mail.encode(class, e.nextID(), e.job.trace())
	e.err = errors.Join(e.err, err)
	return wire
}
