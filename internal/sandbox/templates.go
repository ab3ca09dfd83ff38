package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	templateApproved = "APPROVED"
	firstTemplateID  = 900_000_000_000_001
)

// RegisteredTemplate is a template that a business account has.
type RegisteredTemplate struct {
	ID       string `json:"id"` // given by the sandbox
	Name     string `json:"name"`
	Language string `json:"language"`
	Status   string `json:"status"`   // default: APPROVED
	Category string `json:"category"` // default: UTILITY
	// Components is a list in Meta's shape.
	Components json.RawMessage `json:"components"`
}

// templateShelf is what Meta keeps for a business, apart from its conversations.
type templateShelf struct {
	mu sync.Mutex
	// byAccount has an account, oldest template first, from the time that it gets one.
	byAccount map[string][]RegisteredTemplate
	made      int64
	held      bool
	formKeys  map[string]string // by phone number id
}

func (s *Sandbox) templateRoutes() {
	s.templates.byAccount, s.templates.formKeys = map[string][]RegisteredTemplate{}, map[string]string{}
	s.routes.HandleFunc("GET /{version}/{wabaID}/message_templates", s.forAccount(s.serveTemplateList))
	s.routes.HandleFunc("POST /{version}/{wabaID}/message_templates", s.forAccount(s.serveTemplateCreation))
	s.routes.HandleFunc("DELETE /{version}/{wabaID}/message_templates", s.forAccount(s.serveTemplateDeletion))
	s.routes.HandleFunc("POST /{version}/app/uploads", s.forApp("Bearer", s.serveUploadSession))
	s.routes.HandleFunc("POST /{version}/{session}", s.serveUploadOrUnknown)
	s.routes.HandleFunc("POST /{version}/{phoneNumberID}/whatsapp_business_encryption", s.serveFormKey)
}

// RegisterTemplate adds a template, unchecked and with no webhook. It reports
// false if the account has one of that name and language. From then on, the
// account's numbers can send only the templates that it has.
func (s *Sandbox) RegisterTemplate(wabaID string, t RegisteredTemplate) (RegisteredTemplate, bool) {
	shelf := &s.templates
	shelf.mu.Lock()
	defer shelf.mu.Unlock()
	if shelf.find(wabaID, t.Name, t.Language) != nil {
		return RegisteredTemplate{}, false
	}
	t.ID, t.Status, t.Category = strconv.FormatInt(firstTemplateID+shelf.made, 10), cmp.Or(t.Status, templateApproved), cmp.Or(t.Category, "UTILITY")
	shelf.made++
	shelf.byAccount[wabaID] = append(shelf.byAccount[wabaID], t)
	return t, true
}

// RemoveTemplate deletes a template with no webhook: the one with an id, or else every language of the name. It returns how many.
func (s *Sandbox) RemoveTemplate(wabaID, name, id string) int {
	shelf := &s.templates
	shelf.mu.Lock()
	defer shelf.mu.Unlock()
	before, known := shelf.byAccount[wabaID]
	if known {
		shelf.byAccount[wabaID] = slices.DeleteFunc(before, func(t RegisteredTemplate) bool { return t.Name == name && (id == "" || t.ID == id) })
	}
	return len(before) - len(shelf.byAccount[wabaID])
}

// RegisteredTemplates lists an account's, oldest first.
func (s *Sandbox) RegisteredTemplates(wabaID string) []RegisteredTemplate {
	s.templates.mu.Lock()
	defer s.templates.mu.Unlock()
	return slices.Clone(s.templates.byAccount[wabaID])
}

// HoldReviews leaves the templates created from now on PENDING, until ReviewTemplate. Otherwise each is approved at once.
func (s *Sandbox) HoldReviews() {
	s.templates.mu.Lock()
	defer s.templates.mu.Unlock()
	s.templates.held = true
}

// ReviewTemplate gives a template of a channel's account a status, and posts the webhook until it is answered with 200.
func (s *Sandbox) ReviewTemplate(ctx context.Context, channel, name, language, status string) error {
	number, err := s.numberOf(channel)
	if err != nil {
		return err
	}
	var value object
	s.templates.mu.Lock()
	if t := s.templates.find(number.WabaID, name, language); t != nil {
		t.Status = status
		value = object{
			"event": status, "reason": "NONE", "message_template_id": json.Number(t.ID),
			"message_template_name": name, "message_template_language": language, "message_template_category": t.Category,
		}
	}
	s.templates.mu.Unlock()
	if value == nil {
		return fmt.Errorf("there is no template %s in %s", name, language)
	}
	return s.PostAccountNews(ctx, channel, "message_template_status_update", s.options.Now(), value)
}

// PostAccountNews posts a webhook about a channel's business account, until it is answered with 200.
func (s *Sandbox) PostAccountNews(ctx context.Context, channel, field string, at time.Time, value map[string]any) error {
	number, err := s.numberOf(channel)
	if err != nil {
		return err
	}
	body, err := json.Marshal(object{
		"object": "whatsapp_business_account",
		"entry":  []object{{"id": number.WabaID, "time": at.Unix(), "changes": []object{{"field": field, "value": value}}}},
	})
	if err != nil {
		return err
	}
	return s.deliver(ctx, channel, escapeNonASCII(body))
}

// find needs the lock.
func (shelf *templateShelf) find(wabaID, name, language string) *RegisteredTemplate {
	templates := shelf.byAccount[wabaID]
	if i := slices.IndexFunc(templates, func(t RegisteredTemplate) bool { return t.Name == name && t.Language == language }); i >= 0 {
		return &templates[i]
	}
	return nil
}
