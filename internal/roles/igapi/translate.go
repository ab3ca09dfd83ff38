package igapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/goccy/go-json"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
)

// A translation turns one signed webhook into events. It drops nothing: a part
// that it cannot use becomes a dead letter, and the others go on.
type translation struct {
	gateway *Gateway
	signer  resource.Secret
	now     time.Time
	// outOfPatience ends the wait for customers' names, which all of a body's messages share.
	outOfPatience <-chan struct{}
	outputs       []choreo.Output
}

func (g *Gateway) translate(ctx context.Context, signer resource.Secret, body []byte) []choreo.Output {
	patience, cancel := context.WithTimeout(ctx, namePatience)
	defer cancel()
	t := translation{gateway: g, signer: signer, now: g.Now(), outOfPatience: patience.Done()}
	t.body(ctx, body)
	return t.outputs
}

func (t *translation) keep(part []byte, cause error) {
	t.outputs = append(t.outputs, choreo.To(topology.Dead, "", event.Dead{Cause: "Instagram webhook: " + cause.Error(), Payload: part, At: t.now}))
}

func (t *translation) body(ctx context.Context, body []byte) {
	var hook struct {
		Object string
		Entry  []json.RawMessage
	}
	switch err := json.Unmarshal(body, &hook); {
	case err != nil:
		t.keep(body, err)
	case hook.Object != "instagram":
		t.keep(body, fmt.Errorf("object is %q, not an Instagram account", hook.Object))
	case len(hook.Entry) == 0:
		t.keep(body, errors.New("it has no entries"))
	default:
		for _, entry := range hook.Entry {
			t.entry(ctx, entry)
		}
	}
}

type change struct {
	Field string
	Value json.RawMessage
}

// source is the account that an entry is about.
type source struct {
	account string
	// Either channel is set, or refusal says why there is none that the signing app may speak for.
	channel *resource.Channel
	refusal error
	sentAt  time.Time
}

func (t *translation) entry(ctx context.Context, raw []byte) {
	var entry struct {
		ID, Time           scalar
		Messaging, Standby []json.RawMessage
		Changes            []change
		// Instagram Login puts a single change on the entry itself.
		Field string
		Value json.RawMessage
	}
	if err := json.Unmarshal(raw, &entry); err != nil || !entry.ID.isID() {
		t.keep(raw, cmp.Or(err, errors.New("an entry names no account")))
		return
	}
	if entry.Field != "" {
		entry.Changes = append(entry.Changes, change{entry.Field, entry.Value})
	}
	if len(entry.Messaging)+len(entry.Changes)+len(entry.Standby) == 0 {
		t.keep(raw, errors.New("an entry has no events"))
		return
	}

	from := source{account: string(entry.ID), sentAt: cmp.Or(entry.Time.time(), t.now)}
	from.channel, from.refusal = t.channel(ctx, from.account)
	for _, item := range entry.Messaging {
		t.messaging(ctx, from, item)
	}
	for _, item := range entry.Standby {
		t.keep(item, errors.New("the event is on standby: another app controls the conversation"))
	}
	for _, change := range entry.Changes {
		switch change.Field {
		case "comments", "live_comments", "mentions":
			t.comment(from, change)
		case "messages", "message_echoes", "messaging_postbacks", "message_reactions", "messaging_seen", "messaging_referral", "message_edit":
			t.messaging(ctx, from, change.Value) // as the Test button of Meta's dashboard sends them
		default:
			t.keep(change.Value, fmt.Errorf("flowai does not act on the field %q", change.Field))
		}
	}
}

func (t *translation) channel(ctx context.Context, account string) (*resource.Channel, error) {
	channel, err := t.gateway.Channels.ChannelByAccount(ctx, topology.Instagram, account)
	if err != nil {
		return nil, err
	}
	if !channel.SignedBy(t.signer) {
		return nil, fmt.Errorf("a webhook for channel %q was signed with another channel's appSecret", channel.Name)
	}
	return channel, nil
}

// add makes an event for a refused account a dead letter that can be replayed.
func (t *translation) add(from source, output choreo.Output) {
	if from.refusal != nil {
		output = output.Refused(from.refusal, t.now)
	}
	t.outputs = append(t.outputs, output)
}

func (t *translation) comment(from source, c change) {
	var value struct {
		ID        scalar
		CommentID scalar `json:"comment_id"`
		MediaID   scalar `json:"media_id"` // all that a mention in a caption has
	}
	err := json.Unmarshal(c.Value, &value)
	id := cmp.Or(value.CommentID, value.ID, value.MediaID)
	if err != nil || !id.isID() {
		t.keep(c.Value, cmp.Or(err, errors.New("the comment has no usable id")))
		return
	}
	t.add(from, choreo.To(topology.IGComments, from.account+":"+string(id), event.IGComment{
		Account: from.account, Field: c.Field, Comment: []byte(c.Value), At: from.sentAt,
	}))
}

// scalar is an id or a time, which Meta writes now as a string and now as a number.
type scalar string

// UnmarshalJSON takes any value, so that an odd one costs only the part that needs it.
func (s *scalar) UnmarshalJSON(raw []byte) error {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		text = string(raw)
	}
	*s = scalar(text)
	return nil
}

var idForm = regexp.MustCompile(`^[\w.-]{1,128}$`)

func (s scalar) isID() bool { return idForm.MatchString(string(s)) }

// time reads seconds or milliseconds since 1970. It is zero for anything else.
func (s scalar) time() time.Time {
	const secondsUpTo, millisecondsUpTo = 1e11, 1e14
	switch n, err := json.Number(s).Int64(); {
	case err != nil || n <= 0 || n >= millisecondsUpTo:
		return time.Time{}
	case n < secondsUpTo:
		return time.Unix(n, 0).UTC()
	default:
		return time.UnixMilli(n).UTC()
	}
}
