package metaapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
	"github.com/flowai/flowai/internal/meta"
	"github.com/flowai/flowai/internal/resource"
)

type accounts interface {
	ChannelByAccount(ctx context.Context, channelType, account string) (*resource.Channel, error)
}

// A translation turns one signed webhook into events. It drops nothing: a part
// that it cannot use becomes a dead letter, and the others go on.
type translation struct {
	channels   accounts
	configured []*resource.Channel
	signer     resource.Secret
	now        time.Time
	late       *lateRefusals
	log        *zap.Logger
	outputs    []choreo.Output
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
			ID, Time json.Number
			Changes  []struct {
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
		at, untimed := message.ParseTimestamp(entry.Time)
		// A time in the future would outrank all news until then.
		if untimed != nil || at.After(t.now) {
			at = t.now
		}
		for _, change := range entry.Changes {
			switch field := change.Field; {
			case field == "messages", field == "smb_message_echoes", field == "user_id_update", field == "user_preferences":
				t.numberField(ctx, change.Value)
			case t.accountField(entry.ID.String(), field, change.Value, at):
			case t.noticeField(ctx, entry.ID.String(), field, change.Value, at):
			default:
				t.keep(change.Value, fmt.Errorf("flowai does not act on the field %q", field))
			}
		}
	}
	if err != nil || len(hook.Entry) == 0 {
		t.keep(body, cmp.Or(err, errors.New("it has no entries")))
	}
}

// numberField translates what passed between one number and its customers.
func (t *translation) numberField(ctx context.Context, raw []byte) {
	var value struct {
		Metadata struct {
			PhoneNumberID string `json:"phone_number_id"`
		}
		Contacts           []profile
		Messages, Statuses []json.RawMessage
		Echoes             []json.RawMessage `json:"message_echoes"`
		UserIDs            []json.RawMessage `json:"user_id_update"`
		Preferences        []json.RawMessage `json:"user_preferences"`
		Errors             []meta.Refusal
	}
	switch err := json.Unmarshal(raw, &value); {
	case err != nil:
		t.keep(raw, err)
	case len(value.Errors) > 0:
		t.keep(raw, fmt.Errorf("error %d from Meta: %w", value.Errors[0].Code, &value.Errors[0]))
	case len(value.Messages)+len(value.Statuses)+len(value.Echoes)+len(value.UserIDs)+len(value.Preferences) == 0:
		t.keep(raw, errors.New("a change has no messages and no statuses"))
	}

	in := inbox{account: value.Metadata.PhoneNumberID, contacts: indexContacts(value.Contacts)}
	channel, refusal := t.channel(ctx, in.account)
	each := func(items []json.RawMessage, translate func(item []byte) (choreo.Output, error)) {
		for _, item := range items {
			switch output, err := translate(item); {
			case err != nil:
				t.keep(item, err)
			case refusal != nil:
				t.outputs = append(t.outputs, output.Refused(refusal, t.now))
			default:
				t.outputs = append(t.outputs, output)
			}
		}
	}
	each(value.Messages, in.message)
	each(value.Echoes, in.echo)
	each(value.UserIDs, in.userIDUpdate)
	each(value.Preferences, in.preference)
	each(value.Statuses, func(item []byte) (choreo.Output, error) { return t.status(ctx, item, channel) })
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
