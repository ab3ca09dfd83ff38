package form

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/flow"
)

// StatusTokenInvalid makes WhatsApp close the form and disable its button.
const StatusTokenInvalid = 427

// Request is what WhatsApp asks, once decrypted.
type Request struct {
	Action string      `json:"action"`
	Screen string      `json:"screen"`
	Token  string      `json:"flow_token"`
	Data   flow.Values `json:"data"`
}

// Answer is how a request ends.
type Answer struct {
	Status int
	// Body is JSON, yet to be encrypted. It is nil if there is no screen on which to show an error.
	Body     json.RawMessage
	Deferred []event.FormAction
	// Log has what the request and the endpoint decide: all but ids, names and times.
	Log event.WAFlowLog
}

// exchange holds all that changes while one request is answered.
type exchange struct {
	*Endpoint
	request Request
	env     flow.Env
	call    func(event.FormCall) flow.ToolResult
	secrets *secrets
	// actual is what expressions read, and masked the same as a record would show it.
	actual, masked flow.Values
}

func (e *Endpoint) begin(r Request) *exchange {
	x := &exchange{Endpoint: e, request: r, secrets: &secrets{sensitive: e.sensitive}, actual: flow.Values{}, masked: flow.Values{}}
	data := map[string]any{}
	maps.Copy(data, r.Data)
	x.assign(x.secrets.admit(map[string]any{actionName: r.Action, screenName: r.Screen, tokenName: r.Token, dataName: data}))
	return x
}

// Answer routes a request. Of env it uses Now, Channel and Library. It never
// fails: whatever goes wrong is an error message for the customer, and a cause in the log.
func (e *Endpoint) Answer(r Request, env flow.Env, call func(event.FormCall) flow.ToolResult) Answer {
	x := e.begin(r)
	x.env, x.call = env, call
	if r.Action == "ping" {
		return x.end(notice("status", "active"), nil, nil)
	}
	for _, name := range []string{"error", "error_key"} {
		if reported := r.Data[name]; reported != nil && reported != "" && reported != false {
			return x.end(notice("acknowledged", true), nil, errors.New("WhatsApp could not use an earlier answer: see data"))
		}
	}
	answer, deferred, err := x.run()
	if err != nil {
		return x.fail(err)
	}
	return x.end(answer, deferred, nil)
}

// Fail answers a request with the endpoint's error message.
func (e *Endpoint) Fail(r Request, cause error) Answer { return e.begin(r).fail(cause) }

func notice(name string, v any) *reply {
	return &reply{http.StatusOK, plain(v).under(name).under("data")}
}

func (x *exchange) run() (*reply, []event.FormAction, error) {
	var route []step
	switch x.request.Action {
	case "INIT":
		route = x.init
	case "data_exchange":
		route = x.screens[x.request.Screen]
	case "BACK":
		route = x.back[x.request.Screen]
	default:
		return nil, nil, errors.New("the action is not INIT, BACK, data_exchange or ping")
	}
	for _, s := range slices.Concat(x.before, route) {
		var answer *reply
		var deferred []event.FormAction
		applies, err := x.holds(s.when)
		if applies {
			answer, err = s.do(x)
		}
		if answer != nil && err == nil {
			deferred, err = x.prepare(s.deferred)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", strings.Join(s.at, "."), err)
		}
		if answer != nil {
			return answer, deferred, nil
		}
	}
	if x.request.Action == "BACK" && x.request.Screen != "" {
		return screenReply(x.request.Screen, plain(map[string]any{})), nil, nil
	}
	return nil, nil, errors.New("the endpoint has no steps for this action and screen")
}

func (x *exchange) stay(message value) *reply {
	screen := cmp.Or(x.request.Screen, x.firstScreen)
	if screen == "" {
		return &reply{status: http.StatusInternalServerError}
	}
	return screenReply(screen, message.under("error_message"))
}

func (*exchange) refuse(message value) *reply {
	return &reply{StatusTokenInvalid, message.under("error_msg")}
}

func (x *exchange) fail(cause error) Answer {
	own, _ := errors.AsType[toolFailure](cause)
	return x.end(x.stay(plain(cmp.Or(own.message, x.errorMessage))), nil, cause)
}

func (x *exchange) end(r *reply, deferred []event.FormAction, cause error) Answer {
	log := event.WAFlowLog{
		Kind: event.FormExchange, Action: x.request.Action, Screen: x.request.Screen, Token: fmt.Sprint(x.secrets.mask(x.masked[tokenName])),
		Data: encode(x.secrets.mask(x.masked[dataName])), Status: r.status, Response: encode(x.secrets.mask(r.body.masked)), Deferred: len(deferred),
	}
	if cause != nil {
		log.Error = cause.Error()
	}
	return Answer{Status: r.status, Body: encode(r.body.actual), Deferred: deferred, Log: log}
}

// encode gives nil for nil.
func encode(v any) json.RawMessage {
	if v == nil {
		return nil
	}
	encoded, _ := json.Marshal(v) // expressions and tools give only what JSON holds
	return encoded
}
