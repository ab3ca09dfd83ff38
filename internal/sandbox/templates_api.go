package sandbox

import (
	"cmp"
	"encoding/base64"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// templatesPerPage is low whatever the caller asks, as Meta's may be, so that paging is put to use.
const templatesPerPage = 25

// forAccount lets through a call that has the token of one of the account's numbers.
func (s *Sandbox) forAccount(serve func(*http.Request, Number) (object, *refusal)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var answer object
		id := r.PathValue("wabaID")
		problem := refuse(codeInvalidParameter, "there is no business account with the id %q, or the path has no version", id)
		for _, number := range s.options.Numbers() {
			if number.WabaID != id || !versionPattern.MatchString(r.PathValue("version")) {
				continue
			}
			if r.Header.Get("Authorization") == "Bearer "+number.AccessToken {
				r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
				answer, problem = serve(r, number)
				break
			}
			problem = refuse(codeBadToken, "the access token is not valid for this business account")
		}
		if problem != nil {
			problem.write(w)
			return
		}
		writeJSON(w, http.StatusOK, answer)
	}
}

func (s *Sandbox) serveTemplateList(r *http.Request, number Number) (object, *refusal) {
	query := r.URL.Query()
	after, err := base64.RawURLEncoding.DecodeString(query.Get("after"))
	limit, limitErr := strconv.Atoi(cmp.Or(query.Get("limit"), strconv.Itoa(templatesPerPage)))
	if err != nil || limitErr != nil || limit < 1 {
		return nil, refuse(codeInvalidParameter, "after must be a cursor, and limit a positive number")
	}
	// Like Meta's, the filter by name matches any part of it.
	rest := slices.DeleteFunc(s.RegisteredTemplates(number.WabaID), func(t RegisteredTemplate) bool {
		return t.ID <= string(after) || !strings.Contains(t.Name, query.Get("name"))
	})
	if len(rest) == 0 {
		return object{"data": []object{}}, nil
	}
	page := rest[:min(len(rest), limit, templatesPerPage)]
	query.Set("after", base64.RawURLEncoding.EncodeToString([]byte(page[len(page)-1].ID)))
	paging := object{"cursors": object{"after": query.Get("after")}}
	if len(page) < len(rest) {
		paging["next"] = "http://" + r.Host + r.URL.Path + "?" + query.Encode()
	}
	return object{"data": page, "paging": paging}, nil
}

func (s *Sandbox) serveTemplateCreation(r *http.Request, number Number) (object, *refusal) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, refuse(codeInvalidParameter, "cannot read the body: %v", err)
	}
	var draft templateDraft
	if problem := decodeStrictly(body, &draft); problem != nil {
		return nil, problem
	}
	if problem := draft.check(); problem != nil {
		return nil, problem
	}
	t, added := s.RegisterTemplate(number.WabaID, RegisteredTemplate{
		Name: draft.Name, Language: draft.Language, Category: draft.Category, Status: "PENDING", Components: draft.Components,
	})
	if !added {
		return nil, refuse(codeInvalidParameter, "the template %s already has content in %s", draft.Name, draft.Language)
	}
	s.templates.mu.Lock()
	held := s.templates.held
	s.templates.mu.Unlock()
	if !held {
		// It fails only if the template is deleted, or the sandbox closed, first.
		s.life.Go(func() { _ = s.ReviewTemplate(s.life.Context, number.Channel, t.Name, t.Language, templateApproved) })
	}
	return object{"id": t.ID, "status": t.Status, "category": t.Category}, nil
}

func (s *Sandbox) serveTemplateDeletion(r *http.Request, number Number) (object, *refusal) {
	if query := r.URL.Query(); s.RemoveTemplate(number.WabaID, query.Get("name"), query.Get("hsm_id")) == 0 {
		return nil, refuse(codeInvalidParameter, "there is no template with this name and hsm_id")
	}
	return object{"success": true}, nil
}
