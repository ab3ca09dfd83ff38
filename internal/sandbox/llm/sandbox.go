// Package llm simulates a provider of language models: /v1/responses,
// /v1/chat/completions and /v1/audio/transcriptions. It refuses what OpenAI
// refuses, and shares no code with the client, whose mistakes it is there to catch.
//
// A [Script] answers each valid request. It may block, to hold an answer back:
//
//	box := llm.New(llm.Options{Key: "sk-test"})
//	server := httptest.NewServer(box) // the base URL is server.URL + llm.Prefix
//	box.OnRequest(func(ctx context.Context, r llm.Request) llm.Reply {
//		if output, done := r.Output("findOrder"); done {
//			select {
//			case <-release:
//			case <-ctx.Done(): // the caller has gone
//			}
//			return llm.Reply{Text: "It is " + output}
//		}
//		return llm.Calling("findOrder", map[string]any{"id": r.LastUserText()})
//	})
//
// A test should end by checking that [Sandbox.Refused] is empty.
package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Prefix is the path with which the base URL ends.
const Prefix = "/v1"

const (
	defaultContextTokens = 400_000
	defaultKeep          = 1000
	maxRequestBytes      = 50 << 20
)

// Options configures a Sandbox.
type Options struct {
	// Key is the only one accepted. Default: any, or none.
	Key string
	// ContextTokens bounds a request's input, at four bytes a token. Default: 400,000.
	ContextTokens int
	// Keep is how many of the latest requests, recordings and refusals are remembered. Default: 1,000.
	Keep int
}

// Script answers a request. It is called concurrently, and ctx ends when the caller goes.
type Script func(ctx context.Context, r Request) Reply

// AudioScript answers a recording with a Reply's Text, Usage, Failure or Drop.
type AudioScript func(ctx context.Context, a Audio) Reply

// Sandbox is the simulation. It is an [http.Handler].
type Sandbox struct {
	options Options
	routes  *http.ServeMux
	// secret tells its own reasoning from another provider's.
	secret      string
	serial      atomic.Int64
	script      atomic.Pointer[Script]
	audioScript atomic.Pointer[AudioScript]

	requests   journal[Request]
	recordings journal[Audio]
	refused    journal[string]
}

// New makes a sandbox that repeats the user's last text until it is given a script.
func New(options Options) *Sandbox {
	options.ContextTokens, options.Keep = cmp.Or(options.ContextTokens, defaultContextTokens), cmp.Or(options.Keep, defaultKeep)
	s := &Sandbox{options: options, routes: http.NewServeMux(), secret: rand.Text()}
	s.OnRequest(func(_ context.Context, r Request) Reply { return Reply{Text: "You said: " + r.LastUserText()} })
	s.OnAudio(func(_ context.Context, a Audio) Reply {
		return Reply{Text: fmt.Sprintf("(simulated transcript of a recording of %d bytes)", len(a.Data))}
	})
	s.route("POST "+Prefix+"/responses", s.converse(s.readResponses, s.writeResponses))
	s.route("POST "+Prefix+"/chat/completions", s.converse(s.readChat, s.writeChat))
	s.route("POST "+Prefix+"/audio/transcriptions", s.transcribe)
	s.route("/", func(_ http.ResponseWriter, r *http.Request) *Failure {
		return refusal(http.StatusNotFound, "unknown_url", "There is no %s %s.", r.Method, r.URL.Path)
	})
	return s
}

// OnRequest sets the script of both APIs.
func (s *Sandbox) OnRequest(script Script) { s.script.Store(&script) }

// OnAudio sets the script of transcriptions.
func (s *Sandbox) OnAudio(script AudioScript) { s.audioScript.Store(&script) }

// Requests lists the valid requests, those still unanswered included.
func (s *Sandbox) Requests() []Request { return s.requests.list() }

// Recordings lists the valid requests for a transcription.
func (s *Sandbox) Recordings() []Audio { return s.recordings.list() }

// Refused says why each invalid request was refused. A script's failures are not among them.
func (s *Sandbox) Refused() []string { return s.refused.list() }

func (s *Sandbox) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// A handler either answers, or says why the request is invalid.
type handler func(http.ResponseWriter, *http.Request) *Failure

func (s *Sandbox) route(pattern string, handle handler) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
		var failure *Failure
		if given := r.Header.Get("Authorization"); s.options.Key != "" && given != "Bearer "+s.options.Key {
			// Providers echo the key.
			failure = refusal(http.StatusUnauthorized, "invalid_api_key", "Incorrect API key provided: %s.", strings.TrimPrefix(given, "Bearer "))
		} else {
			failure = handle(w, r)
		}
		if failure != nil {
			s.refused.add(failure.Code+": "+failure.Message, s.options.Keep)
			writeFailure(w, *failure)
		}
	})
}

func (s *Sandbox) converse(read func([]byte) (Request, *Failure), write func(Request, Reply) object) handler {
	return func(w http.ResponseWriter, r *http.Request) *Failure {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return refusal(http.StatusRequestEntityTooLarge, "request_too_large", "The body cannot be read: %v.", err)
		}
		if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
			return invalid("unsupported_content_type", "The body must be application/json.")
		}
		request, failure := read(body)
		if failure = cmp.Or(failure, request.check(s.options.ContextTokens)); failure != nil {
			return failure
		}
		s.requests.add(request, s.options.Keep)
		reply := (*s.script.Load())(r.Context(), request)
		if !failed(w, reply) {
			writeJSON(w, http.StatusOK, write(request, reply))
		}
		return nil
	}
}

// failed carries out a script's failure, if it has one.
func failed(w http.ResponseWriter, reply Reply) bool {
	if reply.Drop {
		panic(http.ErrAbortHandler)
	}
	if reply.Failure != nil {
		writeFailure(w, *reply.Failure)
	}
	return reply.Failure != nil
}

func writeFailure(w http.ResponseWriter, f Failure) {
	if f.RetryAfter > 0 {
		w.Header().Set("Retry-After-Ms", strconv.FormatInt(f.RetryAfter.Milliseconds(), 10))
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(f.RetryAfter.Seconds()))))
	}
	status := cmp.Or(f.Status, http.StatusInternalServerError)
	body := object{"error": object{"type": f.Type, "code": f.Code, "message": cmp.Or(f.Message, "A simulated failure."), "param": nil}}
	if status == http.StatusOK {
		body["status"], body["output"] = "failed", []object{}
	}
	writeJSON(w, status, body)
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller may have gone
}

func (s *Sandbox) newID(prefix string) string {
	return fmt.Sprintf("%s_%s%d", prefix, s.secret[:6], s.serial.Add(1))
}

type journal[T any] struct {
	mutex   sync.Mutex
	entries []T
}

func (j *journal[T]) add(entry T, keep int) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.entries = append(j.entries[max(len(j.entries)-keep+1, 0):], entry)
}

func (j *journal[T]) list() []T {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return slices.Clone(j.entries)
}
