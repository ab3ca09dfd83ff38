//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// documentedRoles gives each route of the OpenAPI document with the role that it claims to need.
func documentedRoles(p *process) map[string]string {
	type operation struct {
		Role string `json:"x-role"`
	}
	roles := map[string]string{}
	for path, operations := range decode[struct {
		Paths map[string]map[string]operation
	}](p.w, p.request(http.MethodGet, "/api/openapi.json", nil)).Paths {
		for method, o := range operations {
			roles[strings.ToUpper(method)+" "+strings.TrimPrefix(path, "/api/v1")] = o.Role
		}
	}
	return roles
}

// expectVerdict calls a route with no body and ids that name nothing: whoever is let in gets as far as a 404 or a 422.
func expectVerdict(u deskUser, who, route string, allowed bool) {
	u.w.t.Helper()
	a := u.ask(pathParameter.ReplaceAllString(route, "1"), "")
	forbidden := a.status == http.StatusForbidden && strings.Contains(a.body, "urn:flowai:forbidden")
	letIn := a.status < http.StatusInternalServerError && !slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusMethodNotAllowed}, a.status)
	if allowed && !letIn || !allowed && !forbidden {
		u.w.t.Errorf("%s by %s: want allowed=%t, got HTTP %d: %s", route, who, allowed, a.status, a.body)
	}
}

func TestEveryRouteLetsInOnlyWhomTheTableNames(t *testing.T) {
	w := newWorld(t, sqlite)
	documented, tabled := documentedRoles(w.start("core")), map[string]string{}
	var scopes []string
	for route, permit := range permits {
		if tabled[route] = permit.role; permit.scope != noKey && !slices.Contains(scopes, permit.scope) {
			scopes = append(scopes, permit.scope)
		}
	}
	equal(t, "the routes of the OpenAPI document, against permits", documented, tabled)
	slices.Sort(scopes)
	equal(t, "the scopes on offer", list[string](w, "/api-keys/scopes"), scopes)

	roles := []string{attendant, supervisor, admin}
	users, keys, withOnly, withAllBut := map[string]deskUser{}, map[string]deskUser{}, map[string]deskUser{}, map[string]deskUser{}
	for _, role := range roles {
		users[role], keys[role] = w.user(role, role), w.newKey(role, role, nil)
	}
	for i, scope := range scopes {
		withOnly[scope] = w.newKey(fmt.Sprint("only ", i), admin, []string{scope})
		withAllBut[scope] = w.newKey(fmt.Sprint("all but ", i), admin, slices.Delete(slices.Clone(scopes), i, i+1))
	}
	weakWithAll, key := w.newKey("weak", attendant, scopes), w.apiKey()

	for _, route := range slices.Sorted(maps.Keys(permits)) {
		permit, request := permits[route], pathParameter.ReplaceAllString(route, "1")
		if !strings.HasPrefix(route, "GET ") {
			w.refused(users[admin].ask(request, "", "Sec-Fetch-Site", "cross-site"), http.StatusForbidden, "cross-origin")
		}
		if permit.role == anybody {
			expectVerdict(w.nobody(), "nobody", route, true)
			continue
		}
		for _, bad := range [][]string{
			nil, {"Cookie", "flowai_session=" + key}, {"Authorization", "Bearer"}, {"Authorization", "Bearer " + key + "x"},
			{"Authorization", "Basic " + key}, {"Authorization", key}, append([]string{"Authorization", "Bearer wrong"}, users[admin].headers...),
		} {
			a := w.nobody().ask(request, "", bad...)
			expectProblem(t, a, http.StatusUnauthorized)
			equal(t, "the challenge of "+route, a.header.Get("WWW-Authenticate"), "Bearer")
		}
		for rank, role := range roles {
			enough := rank >= slices.Index(roles, permit.role)
			expectVerdict(users[role], "a user who is "+role, route, enough)
			expectVerdict(keys[role], "a key of "+role, route, enough && permit.scope != noKey)
			if route == "POST /auth/logout" {
				users[role] = w.logIn(role)
			}
		}
		expectVerdict(weakWithAll, "an attendant's key with every scope", route, permit.role == attendant && permit.scope != noKey)
		if permit.scope != noKey {
			expectVerdict(withOnly[permit.scope], "a key with its scope", route, true)
			expectVerdict(withAllBut[permit.scope], "a key with every other scope", route, false)
		}
	}

	// A supervisor who could edit a queue could join a restricted one, and a webhook would tell them everything.
	for kind, allowed := range map[string]bool{"CannedReply": true, "Break": true, "Queue": false, "Webhook": false, "Channel": false, "Flow": false, "Tool": false} {
		expectVerdict(users[supervisor], "a supervisor", "GET /resources/"+kind, allowed)
		expectVerdict(users[supervisor], "a supervisor", "GET /resources/"+kind+"/none", allowed)
		expectVerdict(users[supervisor], "a supervisor", "DELETE /resources/"+kind+"/none", allowed)
		equal(t, "whether a supervisor may put a "+kind, users[supervisor].ask("PUT /resources/"+kind+"/x", `{"spec": {}}`).status != http.StatusForbidden, allowed)
	}

	w.nobody().cannotWatch(http.StatusUnauthorized)
	withAllBut["tickets:read"].cannotWatch(http.StatusForbidden)
	withOnly["tickets:read"].watch()

	// A key cannot shed its scopes by making a stronger key, or an admin.
	keymaker, recruiter := withOnly["api-keys:write"], withOnly["users:write"]
	keymaker.gets(http.StatusForbidden, "POST /api-keys", `{"name": "x", "role": "attendant"}`)
	keymaker.gets(http.StatusForbidden, "POST /api-keys", `{"name": "x", "role": "admin", "scopes": ["api-keys:write", "chats:read"]}`)
	keymaker.gets(http.StatusForbidden, "DELETE /api-keys/"+keys[admin].id, "")
	keymaker.gets(http.StatusCreated, "POST /api-keys", `{"name": "x", "role": "admin", "scopes": ["api-keys:write"]}`)
	recruiter.gets(http.StatusForbidden, "POST /users", `{"name": "X", "email": "x@shop.example", "role": "admin", "password": "`+goodPassword+`"}`)
	recruiter.gets(http.StatusForbidden, "PATCH /users/"+users[admin].id, `{"password": "another long password"}`)
	recruiter.gets(http.StatusForbidden, "PATCH /users/"+users[attendant].id, `{"role": "admin"}`)
	recruiter.gets(http.StatusForbidden, "DELETE /users/"+users[admin].id+"/sessions", "")
	recruiter.gets(http.StatusOK, "PATCH /users/"+users[attendant].id, `{"capacity": 2}`)
}
