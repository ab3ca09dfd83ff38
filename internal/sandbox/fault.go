package sandbox

import (
	"cmp"
	"net/http"
	"time"
)

// Fault says how one send call goes wrong. The zero value is a normal send.
// Fields combine, and act in the order in which they are listed.
type Fault struct {
	// Block holds the call, not yet accepted, until the channel is closed.
	Block <-chan struct{}

	// AcceptAnyway delivers the message although Code, HTTPStatus or Drop fails the call.
	AcceptAnyway bool

	// Transit is how long an accepted message takes to reach the customer, as
	// when Meta fetches its file. Later ones overtake it. Of its statuses, only
	// a leading "sent" comes meanwhile.
	Transit time.Duration

	// Statuses follow an accepted message, one webhook each, in this order and
	// with any repeats. Default: sent, delivered, read.
	Statuses []Status
	// NoStatuses sends none at all.
	NoStatuses bool
	// HoldStatuses keeps them back until the channel is closed.
	HoldStatuses <-chan struct{}
	// StatusesFirst answers the call only once the webhook has taken them all.
	StatusesFirst bool

	// BlockAnswer holds the answer until the channel is closed.
	BlockAnswer <-chan struct{}

	// Drop closes the connection in place of an answer.
	Drop bool
	// Code refuses the call with this Graph error.
	Code int
	// HTTPStatus overrides the one that goes with Code. Alone, it is a bare
	// error as from a proxy, such as 502, with no Graph error in the body.
	HTTPStatus int
}

// OnSend has hook choose the fault of each call that would otherwise be
// accepted. Calls reach it concurrently. A nil hook ends the faults.
func (s *Sandbox) OnSend(hook func(Message) Fault) { s.hook.Store(&hook) }

func (s *Sandbox) faultFor(message Message) Fault {
	if hook := s.hook.Load(); hook != nil && *hook != nil {
		return (*hook)(message)
	}
	return Fault{}
}

func (f Fault) fails() bool { return f.Drop || f.Code != 0 || f.HTTPStatus != 0 }

func (f Fault) answer(w http.ResponseWriter) {
	switch {
	case f.Drop:
		dropConnection()
	case f.Code != 0:
		problem := refuse(f.Code, "simulated failure")
		problem.httpStatus = cmp.Or(f.HTTPStatus, problem.httpStatus)
		problem.write(w)
	default:
		http.Error(w, http.StatusText(f.HTTPStatus), f.HTTPStatus)
	}
}

// dropConnection does not return: this panic is net/http's way to hang up.
func dropConnection() { panic(http.ErrAbortHandler) }
