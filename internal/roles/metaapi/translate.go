package metaapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/meta/gateway"
	"github.com/flowai/flowai/internal/resource"
)

type accounts interface {
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
}

// A translation turns one signed webhook into events. It drops nothing: a part
// that it cannot use becomes a dead letter, and the others go on.
type translation struct {
	channels accounts
	signer   resource.Secret
	now      time.Time
	outputs  []choreo.Output
}

func (t *translation) keep(part []byte, cause error) {
	t.outputs = append(t.outputs, choreo.To(topology.Dead, "", event.Dead{
		Cause: "WhatsApp webhook: " + cause.Error(), Payload: part, At: t.now,
	}))
}

func (t *translation) body(ctx context.Context, body []byte) {
	var hook struct {
		Object string
		Entry  []struct {
			ID      json.Number
			Changes []struct {
				Field string
				Value json.RawMessage
			}
		}
	}
	// Past a value of the wrong type, Unmarshal goes on and reads the rest. What it read of broken JSON is not to be trusted.
	err := json.Unmarshal(body, &hook)
	if hook.Object != "whatsapp_business_account" || err != nil && !json.Valid(body) {
		t.keep(body, cmp.Or(err, fmt.Errorf("object is %q, not a WhatsApp account", hook.Object)))
		return
	}
	for _, entry := range hook.Entry {
		if len(entry.Changes) == 0 {
			err = cmp.Or(err, errors.New("an entry has no changes"))
		}
		for _, change := range entry.Changes {
			switch {
			case change.Field == "messages":
				t.messagesField(ctx, change.Value)
			case t.accountField(entry.ID.String(), change.Field, change.Value):
			default:
				t.keep(change.Value, fmt.Errorf("flowai does not act on the field %q", change.Field))
			}
		}
	}
	if err != nil || len(t.outputs) == 0 {
		t.keep(body, cmp.Or(err, errors.New("it has no entries")))
	}
}

type profile struct {
	Profile struct{ Name, Username string }
	WaID    string `json:"wa_id"`
	UserID  string `json:"user_id"`
}

func (t *translation) messagesField(ctx context.Context, raw []byte) {
	var value struct {
		Metadata struct {
			PhoneNumberID string `json:"phone_number_id"`
		}
		Contacts           []profile
		Messages, Statuses []json.RawMessage
		Errors             []meta.Refusal
	}
	switch err := json.Unmarshal(raw, &value); {
	case err != nil:
		t.keep(raw, err)
	case len(value.Errors) > 0:
		t.keep(raw, fmt.Errorf("error %d from Meta: %w", value.Errors[0].Code, &value.Errors[0]))
	case len(value.Messages)+len(value.Statuses) == 0:
		t.keep(raw, errors.New("a change has no messages and no statuses"))
	}

	account := value.Metadata.PhoneNumberID
	channel, refusal := t.channel(ctx, account)
	add := func(item []byte, output choreo.Output, err error) {
		switch {
		case err != nil:
			t.keep(item, err)
		case refusal != nil:
			t.outputs = append(t.outputs, output.Refused(refusal, t.now))
		default:
			t.outputs = append(t.outputs, output)
		}
	}
	contacts := indexContacts(value.Contacts)
	for _, item := range value.Messages {
		output, err := incoming(item, account, contacts)
		add(item, output, err)
	}
	for _, item := range value.Statuses {
		output, err := status(item, channel)
		add(item, output, err)
	}
}

// channel names the channel of a number, provided that the signing app may speak for it.
func (t *translation) channel(ctx context.Context, account string) (string, error) {
	channel, err := t.channels.ChannelByAccount(ctx, topology.WhatsApp, account)
	if err != nil {
		return "", err
	}
	if !channel.SignedBy(t.signer) {
		return "", fmt.Errorf("a webhook for channel %q was signed with another channel's appSecret", channel.Name)
	}
	return channel.Name, nil
}

// indexContacts keys profiles by phone and by user id and, if there is only one, by "".
func indexContacts(profiles []profile) map[string]profile {
	index := make(map[string]profile, 2*len(profiles))
	for _, p := range profiles {
		index[p.WaID], index[p.UserID] = p, p
	}
	if delete(index, ""); len(profiles) == 1 {
		index[""] = profiles[0]
	}
	return index
}

var (
	phoneForm  = regexp.MustCompile(`^\d{0,20}$`)
	userIDForm = regexp.MustCompile(`^[!-~]*$`)
	// The notice of a changed user id may name the former one only in its text.
	formerUserID = regexp.MustCompile(`changed from ([A-Z]{2}\.\w+) to \S+$`)
)

const maxUserID = 256

func incoming(item []byte, account string, contacts map[string]profile) (choreo.Output, error) {
	m, err := message.ParseInbound(item)
	if err != nil {
		return choreo.Output{}, err
	}
	from := m.From
	contact, listed := contacts[cmp.Or(from.UserID, from.Phone)]
	if !listed && from.Phone != "" {
		contact = contacts[from.Phone]
	}
	from.Phone, from.UserID = strings.TrimPrefix(cmp.Or(from.Phone, contact.WaID), "+"), cmp.Or(from.UserID, contact.UserID)
	if from == (message.Address{}) && m.Type == "system" {
		if match := formerUserID.FindStringSubmatch(m.Text); match != nil {
			from.UserID = match[1]
		}
	}
	if from == (message.Address{}) || !phoneForm.MatchString(from.Phone) || len(from.UserID) > maxUserID || !userIDForm.MatchString(from.UserID) {
		return choreo.Output{}, errors.New("the message names no usable sender")
	}
	// Meta may leave the phone out of any message, but not the user id once it gives one.
	key := account + ":" + cmp.Or(from.UserID, message.CanonicalPhone(from.Phone))
	return choreo.To(topology.Incoming, key, event.Incoming{
		ChannelType: topology.WhatsApp, Account: account, From: from,
		Name: cmp.Or(contact.Profile.Name, contact.Profile.Username), Message: item,
	}), nil
}

func status(item []byte, channel string) (choreo.Output, error) {
	var s struct {
		ID        string
		Status    message.Status
		Timestamp json.Number
		Callback  string `json:"biz_opaque_callback_data"`
		Errors    []meta.Refusal
	}
	if err := json.Unmarshal(item, &s); err != nil {
		return choreo.Output{}, fmt.Errorf("unreadable status: %w", err)
	}
	at, err := message.ParseTimestamp(s.Timestamp)
	switch {
	case err != nil:
		return choreo.Output{}, err
	case s.ID == "":
		return choreo.Output{}, errors.New("the status names no message")
	case !slices.Contains([]message.Status{message.Sent, message.Delivered, message.Read, message.Played, message.Failed}, s.Status):
		return choreo.Output{}, fmt.Errorf("unknown status %q", s.Status)
	}
	e := event.Status{Channel: channel, ProviderID: s.ID, Status: s.Status, At: at}
	if s.Status == message.Failed {
		e.Failure = &message.Failure{Reason: "Meta gave no reason"}
		if len(s.Errors) > 0 {
			e.Failure = failureOf(&s.Errors[0])
		}
	}
	id, ours := strings.CutPrefix(s.Callback, callbackPrefix)
	if !ours {
		return choreo.To(topology.Status, s.ID, e), nil
	}
	// Any status shows that Meta has the message, which settles a send in doubt.
	e.MessageID = id
	return choreo.To(topology.Status, id, e).Signalling(topology.OutgoingMeta, gateway.SendGroup, id, s.ID), nil
}
