package instagram

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	tokenLife = 60 * 24 * time.Hour
	// refreshableAfter is how old a token must be to be refreshed.
	refreshableAfter = 24 * time.Hour
	// A refreshed token is the account's own, this mark and a time. So it outlives
	// the sandbox's process, and ends when the account gets another token.
	refreshMark = "~refreshed~"
)

type tokenLedger struct {
	started   time.Time
	expired   sync.Map
	refreshes atomic.Int64
}

// ExpireToken ends one token's life now. Those that were refreshed from it stay valid.
func (s *Sandbox) ExpireToken(token string) { s.tokens.expired.Store(token, true) }

// Refreshes returns how many tokens have been refreshed.
func (s *Sandbox) Refreshes() int { return int(s.tokens.refreshes.Load()) }

// authorize returns the account of the call's token, and the token's age.
func (s *Sandbox) authorize(r *http.Request) (Account, time.Duration, *refusal) {
	token, instagramLogin := tokenOf(r), r.Context().Value(onInstagramHost{}) != nil
	original, stamp, refreshed := strings.Cut(token, refreshMark)
	nanoseconds, err := strconv.ParseInt(stamp, 10, 64)
	var owner *Account
	for _, account := range s.options.Accounts() {
		// Neither host knows the other's tokens. Accounts may share one, as in a demo.
		if account.AccessToken == original && (account.PageID == "") == instagramLogin && (owner == nil || account.sender() == r.PathValue("id")) {
			owner = &account
		}
	}
	if owner == nil || refreshed && (err != nil || !instagramLogin) {
		return Account{}, 0, refuse(codeBadToken, 0, "Invalid OAuth access token %s", token)
	}
	issued := cmp.Or(owner.TokenIssued, s.tokens.started)
	if refreshed {
		issued = time.Unix(0, nanoseconds)
	}
	age := s.options.Now().Sub(issued)
	if _, expired := s.tokens.expired.Load(token); expired || instagramLogin && age >= tokenLife {
		return Account{}, 0, refuse(codeBadToken, subcodeExpiredToken, "Error validating access token: Session has expired")
	}
	return *owner, age, nil
}

// sender is the id under which the account sends.
func (a Account) sender() string { return cmp.Or(a.PageID, a.ID) }

func (s *Sandbox) serveRefresh(w http.ResponseWriter, r *http.Request) {
	account, age, problem := s.authorize(r)
	switch query := r.URL.Query(); {
	case problem != nil:
	case query.Get("grant_type") != "ig_refresh_token" || query.Get("access_token") == "":
		problem = invalid("the query needs grant_type=ig_refresh_token and access_token")
	case age < refreshableAfter:
		problem = invalid("a token must be at least 24 hours old to be refreshed")
	}
	if problem != nil {
		problem.write(w)
		return
	}
	s.tokens.refreshes.Add(1)
	writeJSON(w, http.StatusOK, object{
		"access_token": account.AccessToken + refreshMark + strconv.FormatInt(s.options.Now().UnixNano(), 10),
		"token_type":   "bearer", "expires_in": int(tokenLife.Seconds()),
	})
}

// serveDebugToken describes the call's own token: a Page's, which does not expire.
func serveDebugToken(w http.ResponseWriter, r *http.Request, account Account) {
	if account.PageID == "" || r.URL.Query().Get("input_token") != tokenOf(r) {
		invalid("the sandbox describes only a Page's token, given as input_token and as the call's own").write(w)
		return
	}
	writeJSON(w, http.StatusOK, object{"data": object{"type": "PAGE", "is_valid": true, "expires_at": 0}})
}
