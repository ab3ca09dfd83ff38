package igapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/message"
)

// maxMID leaves room, within the ids that flowai stores, for what is added to a mid.
const maxMID = 450

var errNoMID = errors.New("the event has no usable mid")

type object = map[string]any

// messagingEvent has one of the fields that are pointers.
type messagingEvent struct {
	Sender, Recipient struct{ ID scalar }
	Timestamp         scalar

	Message  *inboundMessage
	Postback *struct {
		MID, Title, Payload string
		Referral            *referral
	}
	Reaction *struct{ MID, Action, Reaction, Emoji string }
	Edit     *struct{ MID, Text string } `json:"message_edit"`
	Referral *referral
	Read     *struct{ MID string }
}

func (t *translation) messaging(ctx context.Context, from source, raw []byte) {
	var e messagingEvent
	if err := json.Unmarshal(raw, &e); err != nil {
		t.keep(raw, fmt.Errorf("unreadable event: %w", err))
		return
	}
	var err error
	switch at := e.Timestamp.time(); {
	case at.IsZero():
		err = fmt.Errorf("timestamp %q is not a time", e.Timestamp)
	case e.Read != nil:
		err = t.read(from, e.Read.MID, at)
	default:
		err = t.incoming(ctx, from, e, at)
	}
	if err != nil {
		t.keep(raw, err)
	}
}

func (t *translation) read(from source, mid string, at time.Time) error {
	if err := checkMID(mid); err != nil || from.refusal != nil {
		return cmp.Or(err, from.refusal) // without its channel, a status could not be replayed
	}
	read := event.Status{Channel: from.channel.Name, ProviderID: mid, Status: message.Read, At: at, HeardMS: t.now.UnixMilli()}
	t.add(from, choreo.To(topology.Status, mid, read))
	return nil
}

func (t *translation) incoming(ctx context.Context, from source, e messagingEvent, at time.Time) error {
	customer, echo := e.customer(from.account)
	if !customer.isID() {
		return errors.New("the event names no usable customer")
	}
	parts, err := e.shapes(fmt.Sprintf("%s:%d", customer, at.UnixMilli()))
	if err != nil {
		return err
	}
	in := event.Incoming{ChannelType: topology.Instagram, Account: from.account, From: message.Address{UserID: string(customer)}, Echo: echo}
	key := in.Account + ":" + in.From.UserID
	if echo {
		key += ":echo"
	} else if from.channel != nil {
		in.Name = t.gateway.Names.of(ctx, t.outOfPatience, from.channel, in.From.UserID)
	}
	for i, part := range parts {
		part["timestamp"], part["from_user_id"] = strconv.FormatInt(at.Unix(), 10), in.From.UserID
		if in.Message, err = json.Marshal(part); err != nil {
			return err
		}
		output := choreo.To(topology.Incoming, key, in)
		if i == 0 && echo && e.Message != nil && !e.Message.IsDeleted {
			output = t.gateway.signalEcho(output, in, e.Message, at)
		}
		t.add(from, output)
	}
	return nil
}

// customer names the party that is not the account, and says whether the event
// is the account's own doing. What it writes to itself counts as that: an answer
// would come back in the same way, for ever.
func (e messagingEvent) customer(account string) (id scalar, echo bool) {
	switch m := e.Message; {
	case string(e.Sender.ID) == account, m != nil && m.IsEcho && string(e.Recipient.ID) != account:
		return e.Recipient.ID, true
	default:
		return e.Sender.ID, m != nil && (m.IsEcho || m.IsSelf)
	}
}

// shapes gives the event as messages in WhatsApp's shape. Instagram reuses a
// message's mid for what happens to it later, so those events take their ids
// from the occasion too: who acted, and when.
func (e messagingEvent) shapes(occasion string) ([]object, error) {
	switch {
	case e.Message != nil:
		return e.Message.shapes(cmp.Or(e.Message.Referral, e.Referral)), checkMID(e.Message.MID)
	case e.Postback != nil:
		tap := tapShape(e.Postback.Payload, e.Postback.Title)
		mid := cmp.Or(e.Postback.MID, "postback:"+occasion)
		tap["id"] = mid
		cmp.Or(e.Postback.Referral, e.Referral).addTo(tap)
		return []object{tap}, checkMID(mid)
	case e.Reaction != nil:
		r, reaction := e.Reaction, object{"message_id": e.Reaction.MID}
		if r.Action != "unreact" {
			reaction["emoji"] = cmp.Or(r.Emoji, heart)
		}
		return []object{{"id": "reaction:" + occasion + ":" + digest(r.MID, r.Action, r.Emoji), "type": "reaction", "reaction": reaction}}, checkMID(r.MID)
	case e.Edit != nil && e.Edit.Text == "":
		return nil, errors.New("the edit has no text")
	case e.Edit != nil:
		edit := object{"original_message_id": e.Edit.MID, "message": textShape(e.Edit.Text)}
		return []object{{"id": "edit:" + occasion + ":" + digest(e.Edit.MID), "type": "edit", "edit": edit}}, checkMID(e.Edit.MID)
	case e.Referral != nil:
		visit := object{"id": "referral:" + occasion, "type": "referral"}
		e.Referral.addTo(visit)
		return []object{visit}, nil
	}
	return nil, errors.New("flowai does not know this kind of event")
}

func checkMID(mid string) error {
	if mid == "" || len(mid) > maxMID || message.Clean(mid) != mid {
		return errNoMID
	}
	return nil
}
