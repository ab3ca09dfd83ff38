package instagram

import (
	"net/http"
	"strings"
	"sync/atomic"
)

type profileDesk struct {
	lookUps atomic.Int64
	fault   atomic.Pointer[Fault]
}

// FailProfiles gives every look-up of a customer's profile a fault's Block and failure. The zero Fault ends that.
func (s *Sandbox) FailProfiles(fault Fault) { s.profiles.fault.Store(&fault) }

// ProfileLookUps returns how many times a profile has been asked for.
func (s *Sandbox) ProfileLookUps() int { return int(s.profiles.lookUps.Load()) }

// serveNode reads whatever has the id: the account itself, a comment, or a customer's profile.
func (s *Sandbox) serveNode(w http.ResponseWriter, r *http.Request, account Account) {
	if serveOwner(w, r, account) || s.serveComment(w, r, account) {
		return
	}
	s.profiles.lookUps.Add(1)
	if fault := s.profiles.fault.Load(); fault != nil {
		if s.await(fault.Block); fault.fails() {
			fault.answer(w)
			return
		}
	}
	switch c, known := s.history.find(account, r.PathValue("id")); {
	case !known:
		refuse(codeInvalidParameter, subcodeNoSuchObject, "Object with ID %q does not exist", r.PathValue("id")).write(w)
	case c.windowOpened.IsZero():
		refuse(codeNoConsent, 0, "User consent is required to access user profile").write(w)
	default:
		known, profile := map[string]string{"name": c.customer.Name, "username": c.customer.Username}, object{"id": c.customer.ID}
		for field := range strings.SplitSeq(r.URL.Query().Get("fields"), ",") {
			if known[field] != "" {
				profile[field] = known[field]
			}
		}
		writeJSON(w, http.StatusOK, profile)
	}
}
