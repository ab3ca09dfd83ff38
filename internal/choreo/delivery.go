package choreo

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// Delivery is one entry as its handler sees it.
type Delivery[T any] struct {
	Event T
	// ID is the event's, and the same on every delivery and replay.
	ID  string
	Key string
	// Seq is the place of a numbered event among the messages of its chat.
	Seq int64

	// Session is whole for a delivery that has the turn. For a reply in an
	// ordered group it lacks State and Chat; otherwise it is zero.
	Session Session
	// Overruled marks a reply that a bot or agent made before a person took over.
	Overruled bool

	// Progress is what an earlier run saved.
	Progress []byte
	// Signal is the value of the signal that the entry awaited, if it has come.
	Signal string
	// Waits counts the earlier outcomes that asked to wait.
	Waits int

	job *job
}

// Session is a conversation's live state, as it stood when the entry was handed out.
type Session struct {
	Mode topology.Mode
	// State belongs to the handlers. It is empty in a new session.
	State         []byte
	Episode       []byte
	Aside         Aside
	Chat          event.Chat
	LastInboundAt time.Time
}

// ErrReleased means that an entry is no longer this run's: it waits at a gate,
// another process has it, or a person took its conversation over. The handler
// should return at once; whatever it returns is ignored.
var ErrReleased = errors.New("the entry is no longer this handler's")

// ErrOutdated means that a checkpoint wrote nothing, because the customer has written again. The entry is still this run's.
var ErrOutdated = errors.New("the customer has written again")

// Checkpoint commits an outcome but keeps the entry, so that replies can leave
// before slow work, and so that a step that must not be repeated can be noted
// as begun. It waits out a Redis outage. If it returns nil, the entry was still
// this run's a moment ago. The outcome cannot Wait or HandTo.
func (d Delivery[T]) Checkpoint(outcome Outcome) error { return d.job.checkpoint(outcome) }

// Place sorts, as text, in the order of the stream. Ids do not, within a millisecond.
func (d Delivery[T]) Place() string {
	time, serial, _ := strings.Cut(d.job.entry, "-")
	return fmt.Sprintf("%012x.%08x", number(time), number(serial))
}

// Permanent marks an error that no retry can mend. Its entry becomes a dead letter at once.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return permanent{err}
}

type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// Outage marks an error that is to be waited out.
func Outage(err error) error { return interrupted{err} }

func isPermanent(err error) bool {
	_, found := errors.AsType[permanent](err)
	return found
}

func isOutage(err error) bool {
	var cause interface{ Outage() bool }
	return errors.As(err, &cause) && cause.Outage()
}
