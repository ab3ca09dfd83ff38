package choreo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo/topology"
)

// A job is one run of one entry. It belongs to the goroutine that runs it
// until that hands in its last commit.
type job struct {
	seat   *seat
	entry  string
	fields []string // names and values
	// token fences this run: Redis accepts a commit only with the token that it has on record.
	token string
	memo  memo
	// cut counts the latest runs in a row that ended with the loss of their process.
	cut    int
	signal string
	// noted is set if Redis may hold a memo or a count of cuts for the entry.
	noted bool

	// session is mode, epoch and time of the last inbound message and, for mail, turn, state, chat, episode, aside, whether that diverts, and name.
	session []string

	// batch is set if the entry was read as part of one.
	batch *batch
	// tip was the stream's newest entry when this one was taken, if the consumer asked.
	tip string

	// submit passes a checkpoint to the loop and returns its verdict.
	submit func(*wireCommit) string
	// interrupt cancels the handler's context.
	interrupt context.CancelFunc
	// released is set when a checkpoint shows the entry to be gone from this run.
	released bool

	watch watch
}

// memo is what Redis remembers between runs of an entry.
type memo struct {
	Attempts int    `json:"attempts,omitempty"`
	Crashes  int    `json:"crashes,omitempty"`
	Outages  int    `json:"outages,omitempty"`
	Waits    int    `json:"waits,omitempty"`
	Outputs  int    `json:"outputs,omitempty"`
	Progress []byte `json:"progress,omitempty"`
	// Awaits is the event's id, once it awaits a signal. The entry may be gone when that is to be forgotten.
	Awaits string `json:"awaits,omitempty"`
}

func (m memo) encode() string {
	encoded, _ := json.Marshal(m) // only numbers, text and bytes
	return string(encoded)
}

func (s *seat) newJob(item []any, token string) *job {
	notes := texts(item[3:])
	j := &job{seat: s, entry: item[0].(string), fields: texts(item[1]), session: texts(item[2]), token: token, noted: len(notes) > 0}
	return j.recall(at(notes, 0), at(notes, 1), at(notes, 2))
}

// recall restores what earlier runs left in Redis or, if the entry is a replay, in its fields.
func (j *job) recall(memo, cut, signal string) *job {
	if saved := cmp.Or(memo, j.field(fieldMemo)); saved != "" {
		_ = json.Unmarshal([]byte(saved), &j.memo) // an unreadable memo is as good as none
	}
	j.cut = int(number(cut))
	j.signal = cmp.Or(signal, j.field(fieldSignal))
	return j
}

// number reads a count that the scripts wrote; an absent one is 0.
func number(text string) int64 {
	if text == "" {
		return 0
	}
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func (j *job) field(name string) string {
	for i := 0; i+1 < len(j.fields); i += 2 {
		if j.fields[i] == name {
			return j.fields[i+1]
		}
	}
	return ""
}

func (j *job) epoch() int64 { return number(at(j.session, 1)) }

func (j *job) hasTurn() bool { return at(j.session, 3) == "yes" }

// needless tells an entry that is finished unhandled: a replay meant for
// another group, or mail whose turn was taken away and which is back in its box.
func (j *job) needless() bool {
	only := j.field(fieldOnly)
	return only != "" && only != j.seat.group.Name || at(j.session, 3) == "no"
}

func (j *job) log() *zap.Logger {
	return j.seat.bus.log.With(
		zap.String("stream", j.seat.group.Stream), zap.String("group", j.seat.group.Name),
		zap.String("event", j.field(fieldID)), j.watch.IDs())
}

// deliver decodes a job for its handler. Its errors are for good.
func deliver[T any](j *job) (Delivery[T], error) {
	d := Delivery[T]{
		ID: j.field(fieldID), Key: j.field(fieldKey), Seq: number(j.field(fieldSeq)),
		Progress: j.memo.Progress, Signal: j.signal, Waits: j.memo.Waits, job: j,
	}
	switch version := j.field(fieldVersion); {
	case len(j.fields) == 0:
		return d, errors.New("the entry was deleted from its stream before it was handled")
	case version != formatVersion:
		return d, fmt.Errorf("the entry's format is %q, and this release reads %q", version, formatVersion)
	case d.ID == "":
		return d, errors.New("the entry has no id")
	case j.field(fieldMail) != "" && !j.hasTurn():
		return d, errors.New("the entry's session is gone from Redis")
	}
	if err := json.Unmarshal([]byte(j.field(fieldPayload)), &d.Event); err != nil {
		return d, fmt.Errorf("malformed payload: %w", err)
	}
	if len(j.session) == 0 {
		return d, nil
	}
	d.Session.Mode = topology.Mode(j.session[0])
	if inboundAt := number(j.session[2]); inboundAt > 0 {
		d.Session.LastInboundAt = time.UnixMilli(inboundAt).UTC()
	}
	d.Overruled = j.field(fieldEpoch) != "" && number(j.field(fieldEpoch)) < j.epoch()
	if j.hasTurn() {
		d.Session.State, d.Session.Episode = []byte(j.session[4]), []byte(at(j.session, 6))
		d.Session.Aside = Aside{State: []byte(at(j.session, 7)), Diverts: at(j.session, 8) != ""}
		if err := json.Unmarshal([]byte(j.session[5]), &d.Session.Chat); err != nil {
			return d, fmt.Errorf("malformed session: %w", err)
		}
		d.Session.Chat.Name = cmp.Or(at(j.session, 9), d.Session.Chat.Name)
	}
	return d, nil
}

func (j *job) checkpoint(outcome Outcome) error {
	if j.released {
		return ErrReleased
	}
	commit, saved, err := j.encode(actCheckpoint, outcome)
	if err != nil {
		return Permanent(err)
	}
	j.noted = true
	switch verdict := j.submit(commit); verdict {
	case verdictOK:
		j.token, j.memo = commit.NextToken, saved
		return nil
	case verdictOutdated:
		return ErrOutdated
	case verdictLost, verdictQueued:
		j.released = true
		return ErrReleased
	default:
		return Permanent(errors.New(verdict))
	}
}
