package instagram

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// The Graph codes and subcodes that the sandbox gives of its own accord.
const (
	codeNotAllowed       = 10
	codeInvalidParameter = 100
	codeBadToken         = 190
	codeNoConsent        = 230
	codeRate             = 613

	subcodeNoSuchObject = 33
	subcodeExpiredToken = 463
	subcodeNoSuchUser   = 2534014
	subcodeWindowClosed = 2534022
	subcodeRate         = 2534040
)

type object = map[string]any

// onInstagramHost marks, in its context, a request to graph.instagram.com.
type onInstagramHost struct{}

var versionPattern = regexp.MustCompile(`^v\d+\.\d+$`)

// handle adds a call of the Graph API, on both hosts. The pattern's path starts
// with /{version}, and serve gets the account whose token the call bears.
func (s *Sandbox) handle(pattern string, serve func(http.ResponseWriter, *http.Request, Account)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		account, _, problem := s.authorize(r)
		if !versionPattern.MatchString(r.PathValue("version")) {
			problem = refuse(codeInvalidParameter, 0, "the path must start with a version, such as /v26.0")
		}
		if problem != nil {
			problem.write(w)
			return
		}
		serve(w, r, account)
	})
}

func tokenOf(r *http.Request) string {
	if token := r.URL.Query().Get("access_token"); token != "" {
		return token
	}
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// refusal is an error in the Graph API's terms.
type refusal struct {
	httpStatus, code, subcode int
	message                   string
}

func refuse(code, subcode int, format string, args ...any) *refusal {
	r := &refusal{httpStatus: http.StatusBadRequest, code: code, subcode: subcode, message: fmt.Sprintf(format, args...)}
	switch code {
	case codeBadToken:
		r.httpStatus = http.StatusUnauthorized
	case 1, 2:
		r.httpStatus = http.StatusInternalServerError
	}
	return r
}

func invalid(format string, args ...any) *refusal {
	return refuse(codeInvalidParameter, 0, format, args...)
}

func (r *refusal) write(w http.ResponseWriter) {
	fields := object{"message": fmt.Sprintf("(#%d) %s", r.code, r.message), "type": "OAuthException", "code": r.code, "fbtrace_id": rand.Text()}
	if r.subcode != 0 {
		fields["error_subcode"] = r.subcode
	}
	writeJSON(w, r.httpStatus, object{"error": fields})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has left
}
