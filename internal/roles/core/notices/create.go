package notices

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/telemetry"
	"github.com/flowai/flowai/internal/watemplate"
)

// defaultLife is as long as Meta tries to deliver a message.
const defaultLife = 30 * 24 * time.Hour

// NewNotice is a request to send one.
type NewNotice struct {
	Channel   string                     `json:"channel" doc:"A WhatsApp channel."`
	Phone     string                     `json:"phone" pattern:"^\\+?[1-9][0-9]{6,14}$" patternDescription:"digits, with the country code"`
	Name      string                     `json:"name,omitempty" maxLength:"256" doc:"For a contact that has no name yet."`
	Template  message.Template           `json:"template" doc:"An approved one, with its values."`
	Reference string                     `json:"reference,omitempty" maxLength:"255" doc:"Your own id for it. Every webhook about it carries that."`
	ExpiresAt time.Time                  `json:"expiresAt,omitzero" required:"false" doc:"After it, the notice is neither sent nor answered. By default, in 30 days."`
	Flow      string                     `json:"flow,omitempty" doc:"What an answer runs."`
	Variables map[string]json.RawMessage `json:"variables,omitempty" doc:"Values for that flow's variables."`
}

type createNoticeRequest struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A request repeated with the same key sends nothing, and gets the same notice."`
	Body           NewNotice
}

func (s Notices) create(ctx context.Context, r *createNoticeRequest) (Notice, error) {
	request, err := json.Marshal(r.Body)
	if err != nil {
		return Notice{}, err
	}
	id, fingerprint := ids.New(s.Now()), ids.Derive("request", string(request))
	if r.IdempotencyKey != "" {
		id = ids.Derive("notice", r.IdempotencyKey)
	}
	// A repeat is not checked again: its expiry may have passed, or its template have been paused.
	row, err := s.Store.Notice(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		if err = s.add(ctx, store.Notice{ID: id, Fingerprint: fingerprint}, r.Body); err == nil {
			row, err = s.Store.Notice(ctx, id)
		}
	}
	switch {
	case err != nil:
		return Notice{}, err
	case row.Fingerprint != fingerprint:
		return Notice{}, refuse("key-reused", "this Idempotency-Key was used for another notice")
	case row.Status == store.NoticePending:
		if err := s.queue(ctx, row); err != nil {
			s.Log.Warn("a notice waits in the database", telemetry.IDs(ctx), zap.String("notice", id), zap.Error(err))
		}
	}
	return Present(row), nil
}

func refuse(cause, format string, values ...any) error {
	return rest.Refuse(http.StatusUnprocessableEntity, cause, fmt.Sprintf(format, values...))
}

func (s Notices) expiry(given time.Time) (time.Time, error) {
	if !given.IsZero() && !given.After(s.Now()) {
		return given, refuse("expired", "expiresAt is in the past")
	}
	return cmp.Or(given, s.Now().Add(defaultLife)).Truncate(time.Millisecond), nil
}

func (s Notices) add(ctx context.Context, n store.Notice, asked NewNotice) error {
	channel, err := s.Channels.Channel(ctx, asked.Channel)
	if errors.Is(err, catalog.ErrUnknown) || err == nil && channel.Type != topology.WhatsApp {
		err = refuse("unknown-channel", "there is no WhatsApp channel %q", asked.Channel)
	}
	if err != nil {
		return err
	}
	n.Channel, n.Reference, n.Flow, n.Template = channel.Name, asked.Reference, asked.Flow, asked.Template
	if n.ExpiresAt, err = s.expiry(asked.ExpiresAt); err != nil {
		return err
	}
	if asked.Flow == "" && len(asked.Variables) > 0 {
		return refuse("no-flow", "variables need a flow")
	}
	if n.Asks = asked.Flow != ""; n.Asks {
		variables, err := s.Flows.Starting(ctx, asked.Flow, asked.Variables)
		if n.Variables = string(variables); err != nil {
			return err
		}
	}
	if err := s.fill(ctx, channel, &n); err != nil {
		return err
	}
	to := store.Sender{Channel: channel.Name, ChannelType: channel.Type, Name: asked.Name, Address: message.Address{Phone: strings.TrimPrefix(asked.Phone, "+")}}
	if n.ChatID, err = s.Store.ChatWith(ctx, to); err != nil {
		return err
	}
	return s.Store.AddNotice(ctx, n)
}

// fill renders the template. Its quick replies get payloads that name the notice, for a tap does not always say which message it was on.
func (s Notices) fill(ctx context.Context, channel *resource.Channel, n *store.Notice) error {
	t := &n.Template
	t.Language = watemplate.Language(t.Language)
	found, err := s.Store.Templates(ctx, store.TemplateQuery{WabaID: channel.WabaID, Name: t.Name, Language: t.Language, Limit: 1})
	switch {
	case err != nil:
		return err
	case len(found) == 0 || t.Name == "" || t.Language == "":
		return refuse("unknown-template", "there is no template %q in the language %q: if it is new, sync the channel's templates", t.Name, t.Language)
	case found[0].Status != "APPROVED":
		return refuse("template-not-approved", "the template %q is %s", t.Name, found[0].Status)
	}
	if media := t.HeaderMedia; media != nil && media.FileID != "" {
		file, err := s.Store.VisibleFile(ctx, rest.CallerOf(ctx).Sight, media.FileID)
		if errors.Is(err, store.ErrNotFound) || err == nil && file.Status != store.FileStored {
			err = refuse("unknown-file", "no stored file has the header's fileId")
		}
		if err != nil {
			return err
		}
	}
	rendered, err := watemplate.Render(found[0].Components, *t)
	if err != nil {
		return refuse("bad-template", "%s", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	n.Text = rendered.Text()
	t.Buttons = append(t.Buttons, make([]message.TemplateButton, len(rendered.Buttons)-len(t.Buttons))...)
	for i, button := range rendered.Buttons {
		if n.Buttons = append(n.Buttons, store.NoticeButton{Title: button.Title, Payload: button.Payload}); button.Payload != "" {
			t.Buttons[i].Payload, n.Asks = n.Mark(i), true
		}
	}
	return nil
}
