package instagram

import (
	"cmp"
	"net/http"
)

// Fault says how one send call goes wrong. The zero value is a normal send,
// whose echo follows the answer. Fields combine, and act in the order listed.
type Fault struct {
	// Block holds the call, not yet accepted, until the channel is closed.
	Block <-chan struct{}

	// AcceptAnyway delivers the message although Code, HTTPStatus or Drop fails the call.
	AcceptAnyway bool

	// NoEcho sends no echo of an accepted message.
	NoEcho bool
	// HoldEcho keeps the echo back until the channel is closed.
	HoldEcho <-chan struct{}
	// EchoFirst answers the call only once the webhook has taken the echo.
	EchoFirst bool

	// BlockAnswer holds the answer until the channel is closed.
	BlockAnswer <-chan struct{}

	// Drop closes the connection in place of an answer.
	Drop bool
	// Code and Subcode refuse the call with this Graph error.
	Code, Subcode int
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

// await is released for a call, which it ends if the sandbox closes.
func (s *Sandbox) await(gate <-chan struct{}) {
	if !s.life.Released(gate) {
		dropConnection()
	}
}

func (f Fault) fails() bool { return f.Drop || f.Code != 0 || f.HTTPStatus != 0 }

func (f Fault) answer(w http.ResponseWriter) {
	switch {
	case f.Drop:
		dropConnection()
	case f.Code != 0:
		problem := refuse(f.Code, f.Subcode, "simulated failure")
		problem.httpStatus = cmp.Or(f.HTTPStatus, problem.httpStatus)
		problem.write(w)
	default:
		http.Error(w, http.StatusText(f.HTTPStatus), f.HTTPStatus)
	}
}

// dropConnection does not return: this panic is net/http's way to hang up.
func dropConnection() { panic(http.ErrAbortHandler) }
