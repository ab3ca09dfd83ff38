package helpdesk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/store"
)

type takeOverRequest struct {
	Identified
	Body struct {
		Queue string `json:"queue,omitempty" doc:"By default, none."`
	} `required:"false"`
}

func (h *Helpdesk) takeOver(ctx context.Context, r *takeOverRequest) (Ticket, error) {
	chat, err := h.Store.VisibleChat(ctx, rest.CallerOf(ctx).Sight, r.ID)
	if err != nil {
		return Ticket{}, err
	}
	t := &store.Ticket{ID: ids.New(h.Now()), ChatID: chat.ID, OpenReason: openedByTakeOver, Queue: r.Body.Queue}
	return h.seize(ctx, t, chat.ChannelType, nil)
}

type startTicketRequest struct {
	Repeatable
	Body struct {
		Channel  string           `json:"channel"`
		Phone    string           `json:"phone" pattern:"^\\+?[1-9][0-9]{6,14}$" patternDescription:"digits, with the country code"`
		Name     string           `json:"name,omitempty" maxLength:"256" doc:"For a contact that has no name yet."`
		Queue    string           `json:"queue,omitempty" doc:"By default, none."`
		Template message.Template `json:"template"`
	}
}

func (h *Helpdesk) start(ctx context.Context, r *startTicketRequest) (Ticket, error) {
	channel, err := h.Catalog.Channel(ctx, r.Body.Channel)
	if errors.Is(err, catalog.ErrUnknown) || err == nil && channel.Type != topology.WhatsApp {
		err = rest.Refuse(http.StatusUnprocessableEntity, "unknown-channel", fmt.Sprintf("there is no WhatsApp channel %q", r.Body.Channel))
	}
	if err != nil {
		return Ticket{}, err
	}
	content, err := h.contentOf(ctx, "", Reply{Template: &r.Body.Template})
	if err != nil {
		return Ticket{}, err
	}
	chatID, err := h.Store.ChatWith(ctx, store.Sender{
		Channel: channel.Name, ChannelType: channel.Type, Name: r.Body.Name, Address: message.Address{Phone: strings.TrimPrefix(r.Body.Phone, "+")},
	})
	if err != nil {
		return Ticket{}, err
	}
	t := &store.Ticket{ID: r.id("start", chatID, h.Now()), ChatID: chatID, OpenReason: openedOutbound, Queue: r.Body.Queue}
	rest.ExchangeOf(ctx).Target = "/tickets/" + t.ID
	return h.seize(ctx, t, channel.Type, &content)
}

// seize opens a ticket for the caller, takes its conversation from the bot, and sends a first message if there is one.
func (h *Helpdesk) seize(ctx context.Context, t *store.Ticket, channelType string, first *message.Content) (Ticket, error) {
	caller := rest.CallerOf(ctx)
	if _, err := h.namedQueue(ctx, t.Queue); err != nil {
		return Ticket{}, err
	}
	if !caller.Sight.SeesQueue(t.Queue) {
		return Ticket{}, rest.Refuse(http.StatusForbidden, "not-a-member", fmt.Sprintf("you are not in the queue %q", t.Queue))
	}
	_, state, err := h.Bus.Peek(ctx, topology.SessionID(channelType, t.ChatID))
	if err != nil {
		return Ticket{}, err
	}
	err = h.transact(ctx, caller.Name, func(s *shift) error {
		if s.tx.Ticket(t.ID) != nil {
			return nil // a repeated request
		}
		if latest := s.tx.LatestTicket(t.ChatID); latest.WithPeople() {
			return rest.Refuse(http.StatusConflict, "ticket-open", fmt.Sprintf("this chat has an open ticket already, number %d", latest.Number))
		}
		user := s.tx.User(caller.UserID)
		if t.LastMessageID = s.tx.LastInbound(t.ChatID); user != nil {
			t.Status, t.AssigneeID, t.AssignedAt = store.TicketAssigned, user.ID, s.now
		}
		s.open(t, state)
		s.joined = nil // the customer has not asked to wait
		s.enqueue(t, store.Errand{TakeOver: &event.Helpdesk{Kind: event.KindManualHandoff, TicketID: t.ID}})
		if first == nil {
			return nil
		}
		return s.answer(caller, t, ids.Derive(t.ID, "first"), *first)
	})
	if err != nil {
		return Ticket{}, err
	}
	return h.get(ctx, &Identified{t.ID})
}

// Release gives the flow an event that takes a conversation from people, and
// closes its ticket. It reports false, and does nothing, if the chat has none.
// A repeated call with the id does nothing.
func (h *Helpdesk) Release(ctx context.Context, id, chatID string, e event.Flow) (released bool, err error) {
	caller := rest.CallerOf(ctx)
	err = h.transact(ctx, caller.Name, func(s *shift) error {
		t := s.tx.LatestTicket(chatID)
		if released = s.tx.Recorded(id); released || t == nil || !t.Open() {
			return nil
		}
		if !caller.Sight.SeesTicket(*t) {
			return store.ErrNotFound
		}
		if err := s.mayEnd(caller, t); err != nil {
			return err
		}
		reason := map[string]string{event.KindReset: "reset", event.KindExternalJump: "jump"}[e.Kind]
		s.end(t, id, cmp.Or(reason, "returned"), e.Tags)
		s.enqueue(t, store.Errand{ID: id, Release: &e})
		released = true
		return nil
	})
	return released, err
}
