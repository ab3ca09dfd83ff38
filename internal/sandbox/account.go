package sandbox

import (
	"net/http"
	"slices"
	"strings"
)

func (s *Sandbox) accountRoutes() {
	s.routes.HandleFunc("GET /{version}/{wabaID}/phone_numbers", s.forAccount(s.serveNumbers))
	s.routes.HandleFunc("GET /{version}/{wabaID}/subscribed_apps", s.forAccount(s.serveSubscribedApps))
	s.routes.HandleFunc("GET /{version}/debug_token", s.forApp("Bearer", s.serveDebugToken))
}

// Unsubscribe makes a business account list no app as subscribed to it. Webhooks still go out.
func (s *Sandbox) Unsubscribe(wabaID string) { s.unsubscribed.Store(wabaID, true) }

// serveDebugToken describes the number's token that the query names.
func (s *Sandbox) serveDebugToken(r *http.Request) (object, *refusal) {
	token := r.URL.Query().Get("input_token")
	if token == "" {
		return nil, refuse(codeInvalidParameter, "The parameter input_token is required")
	}
	for _, number := range s.options.Numbers() {
		if number.AccessToken == token {
			return object{"data": object{"app_id": "1", "type": "SYSTEM_USER", "is_valid": true, "expires_at": number.TokenExpires}}, nil
		}
	}
	return object{"data": object{"is_valid": false}}, nil
}

// serveNumber answers, and reports true, if the id is that of a number.
func (s *Sandbox) serveNumber(w http.ResponseWriter, r *http.Request, id string) bool {
	if !slices.ContainsFunc(s.options.Numbers(), func(n Number) bool { return n.PhoneNumberID == id }) {
		return false
	}
	r.SetPathValue("phoneNumberID", id)
	number, problem := s.authorize(r)
	var answer object
	if problem == nil {
		answer, problem = s.describeNumber(r, number)
	}
	if problem != nil {
		problem.write(w)
	} else {
		writeJSON(w, http.StatusOK, answer)
	}
	return true
}

// describeNumber gives the fields that were asked for, or all.
func (s *Sandbox) describeNumber(r *http.Request, number Number) (object, *refusal) {
	known := object{"id": number.PhoneNumberID, "display_phone_number": displayPhone, "verified_name": "Sandbox " + number.Channel}
	if r.FormValue("fields") == "" {
		return known, nil
	}
	known[tierField] = s.tier.name()
	asked := object{"id": number.PhoneNumberID}
	for field := range strings.SplitSeq(r.FormValue("fields"), ",") {
		if asked[field] = known[field]; known[field] == nil {
			return nil, refuse(codeInvalidParameter, "Tried accessing nonexisting field (%s)", field)
		}
	}
	return asked, nil
}

func (s *Sandbox) serveNumbers(r *http.Request, owner Number) (object, *refusal) {
	data := []object{}
	for _, number := range s.options.Numbers() {
		if number.WabaID != owner.WabaID {
			continue
		}
		described, problem := s.describeNumber(r, number)
		if problem != nil {
			return nil, problem
		}
		data = append(data, described)
	}
	return object{"data": data}, nil
}

func (s *Sandbox) serveSubscribedApps(_ *http.Request, owner Number) (object, *refusal) {
	if _, unsubscribed := s.unsubscribed.Load(owner.WabaID); unsubscribed {
		return object{"data": []object{}}, nil
	}
	return object{"data": []object{{"whatsapp_business_api_data": object{"id": "1", "name": "Sandbox"}}}}, nil
}
