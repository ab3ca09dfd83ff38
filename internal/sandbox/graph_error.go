package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
)

// The Graph codes that the sandbox gives of its own accord.
const (
	codeInvalidParameter  = 100
	codeBadToken          = 190
	codeMissingParameter  = 131008
	codeInvalidValue      = 131009
	codeWindowClosed      = 131047
	codeMarketingStopped  = 131050
	codeTemplateParameter = 132018
)

// refusal is an error in the Graph API's terms.
type refusal struct {
	httpStatus int
	code       int
	details    string
}

func refuse(code int, format string, args ...any) *refusal {
	return &refusal{httpStatus: httpStatusOf(code), code: code, details: fmt.Sprintf(format, args...)}
}

// httpStatusOf answers 400 for most codes, rate limits among them.
func httpStatusOf(code int) int {
	switch code {
	case codeBadToken:
		return http.StatusUnauthorized
	case 1, 131000, 131016, 131057:
		return http.StatusInternalServerError
	case 2, 133004:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadRequest
}

func (r *refusal) write(w http.ResponseWriter) {
	writeJSON(w, r.httpStatus, object{"error": object{
		"message":    fmt.Sprintf("(#%d) %s", r.code, r.details),
		"type":       "OAuthException",
		"code":       r.code,
		"error_data": object{"details": r.details},
		"fbtrace_id": rand.Text(),
	}})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has left
}
