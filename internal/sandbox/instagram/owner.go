package instagram

import (
	"net/http"
	"strings"
)

// serveOwner answers, and reports true, if the call reads the token's own account or Page.
func serveOwner(w http.ResponseWriter, r *http.Request, account Account) bool {
	if id := r.PathValue("id"); id != "me" && id != account.sender() {
		return false
	}
	// With Instagram Login, id is scoped to the app, and is not the one that webhooks carry.
	known := object{"id": "9" + account.ID, "user_id": account.ID, "username": account.Username}
	if account.PageID != "" {
		known = object{"id": account.PageID, "instagram_business_account": object{"id": account.ID, "username": account.Username}}
	}
	answer := object{"id": known["id"]}
	fields, _, _ := strings.Cut(r.FormValue("fields"), "{")
	for field := range strings.FieldsFuncSeq(fields, func(r rune) bool { return r == ',' }) {
		if answer[field] = known[field]; known[field] == nil {
			invalid("Tried accessing nonexisting field (%s)", field).write(w)
			return true
		}
	}
	writeJSON(w, http.StatusOK, answer)
	return true
}
