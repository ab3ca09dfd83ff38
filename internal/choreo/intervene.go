package choreo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/ids"
)

// onceFor is how long an intervention's id is remembered, to ignore its repetition.
const onceFor = 7 * 24 * time.Hour

// ErrNotReplayable means that a dead letter has nowhere to go back to.
var ErrNotReplayable = errors.New("this dead letter cannot be replayed")

type intervention struct {
	common
	Once    string `json:"once"`
	OnceFor int64  `json:"onceFor"`

	// Mail goes to Conversation, or to a Session that must exist.
	Mail         *wireMail         `json:"mail,omitempty"`
	Conversation *wireConversation `json:"conversation,omitempty"`
	Session      string            `json:"session,omitempty"`

	// Reclaim makes a change of mode plain mail, if the session is in that mode already.
	Reclaim bool `json:"reclaim,omitempty"`
	// OnlyFrom drops the mail unless the session is in that mode.
	OnlyFrom topology.Mode `json:"onlyFrom,omitempty"`
	// Notify is the key under which Mail goes instead.
	Notify  string `json:"notify,omitempty"`
	KeepFor int64  `json:"keepFor,omitempty"`

	// Entry is numbered in Conversation, if that is set.
	Entry  *wireOutput `json:"entry,omitempty"`
	Fields []string    `json:"fields,omitempty"`

	// Replies are each numbered in their conversation. A session that they open lasts only Briefly.
	Replies []wireReply `json:"replies,omitempty"`
	Briefly int64       `json:"briefly,omitempty"`
}

// Post puts mail at the back of a session's mailbox, from outside any handler.
// It goes to the stream that it names, whatever the mode by then. The id becomes
// the event's; a repeated call with it does nothing, so a failed call can be retried.
func (b *Bus) Post(ctx context.Context, id string, to Conversation, mail *Mail) error {
	return b.send(ctx, id, to, classEvent, mail, intervention{})
}

// TakeOver gives a conversation to people at once, without waiting for its turn.
// A handler that is at work on it will commit nothing more, the bot's replies
// that have not left are delivered as Overruled, and the message that was being
// answered goes to the desk, after e. A handoff that has not been handled
// yet is dropped in favour of e. The id works as in Post.
func (b *Bus) TakeOver(ctx context.Context, id string, of Conversation, e event.Helpdesk) error {
	return b.send(ctx, id, of, classHandoff, MailTo(topology.Helpdesk, e), intervention{})
}

// Reclaim gives the engine an event whatever the mode. If the flow has the
// conversation, it is Post. If not, the flow takes it over, as in TakeOver.
// The end of a handoff is dropped if its maker no longer has the conversation.
func (b *Bus) Reclaim(ctx context.Context, id string, of Conversation, e event.Flow) error {
	ended := map[string]topology.Mode{event.KindHumanSessionEnded: topology.ModeHuman, event.KindAgentSessionEnded: topology.ModeAgent}
	return b.send(ctx, id, of, classHandoff, MailTo(topology.Flow, e), intervention{Reclaim: true, OnlyFrom: ended[e.Kind]})
}

// Emit adds one event from outside any handler, without waiting for a turn. A
// numbered one needs its conversation; for any other that is nil. The id works as in Post.
func (b *Bus) Emit(ctx context.Context, id string, in *Conversation, output Output) error {
	if output.numbered != (in != nil) {
		return errors.New("a numbered output, and no other, goes with a conversation")
	}
	wire, err := output.encode(id)
	wire.Trace = b.trace(ctx)
	request := intervention{Entry: &wire}
	if err == nil && in != nil {
		request.Conversation, err = in.encode()
	}
	if err != nil {
		return err
	}
	return b.intervene(ctx, id, request)
}

// NoticeLifetime is how long mail that nobody listened for is kept.
const NoticeLifetime = 24 * time.Hour

// Notify posts mail to every session that listens on key, which then listens no
// more. If none does, the latest mail under the key is kept for the first that
// will, since an answer can overtake the commit of its question. The id works as in Post.
func (b *Bus) Notify(ctx context.Context, id, key string, mail *Mail) error {
	wire, err := mail.encode(classEvent, id, b.trace(ctx))
	if err != nil || key == "" {
		return cmp.Or(err, errors.New("a key is needed"))
	}
	return b.intervene(ctx, id, intervention{Mail: wire, Notify: key, KeepFor: NoticeLifetime.Milliseconds()})
}

func (b *Bus) send(ctx context.Context, id string, to Conversation, class string, mail *Mail, request intervention) error {
	wire, err := mail.encode(class, id, b.trace(ctx))
	if err != nil {
		return err
	}
	conversation, err := to.encode()
	if err != nil {
		return err
	}
	request.Mail, request.Conversation = wire, conversation
	return b.intervene(ctx, id, request)
}

// Replay puts a dead letter back, at the end of its lane or mailbox, for only
// the group that gave it up. It keeps its event's id and its checkpoints. id is
// the dead letter's own; a repeated call with it does nothing.
func (b *Bus) Replay(ctx context.Context, id string, letter event.Dead) error {
	fields := letter.Fields
	switch version := cmp.Or(fields[fieldVersion], formatVersion); {
	case b.groups[letter.Stream] == nil || len(letter.Payload) == 0:
		return fmt.Errorf("%w: it holds no event", ErrNotReplayable)
	case version != formatVersion:
		return fmt.Errorf("%w: its format is %q, and this release writes %q", ErrNotReplayable, version, formatVersion)
	}
	eventID, trace := cmp.Or(fields[fieldID], id), fields[fieldTrace]
	if trace == "" {
		trace = b.trace(ctx)
	}
	if fields[fieldMail] == "" {
		request := intervention{Entry: &wireOutput{
			Stream: letter.Stream, Key: fields[fieldKey], ID: eventID, Trace: trace, Payload: string(letter.Payload),
		}}
		if letter.Group != "" {
			request.Fields = append(request.Fields, fieldOnly, letter.Group)
		}
		for _, name := range []string{fieldSeq, fieldEpoch, fieldMemo, fieldSignal} {
			if value := fields[name]; value != "" {
				request.Fields = append(request.Fields, name, value)
			}
		}
		return b.intervene(ctx, id, request)
	}

	mail := &wireMail{Class: classEvent, Stream: letter.Stream, ID: eventID, Trace: trace, Payload: string(letter.Payload), Memo: fields[fieldMemo]}
	// A customer's message that nobody has begun on goes to whoever has the conversation now.
	var wrapped struct{ Input json.RawMessage }
	if fields[fieldMail] == classInput && mail.Memo == "" && json.Unmarshal(letter.Payload, &wrapped) == nil && wrapped.Input != nil {
		mail.Class, mail.Stream, mail.Payload = classInput, "", string(wrapped.Input)
		var input event.Input
		mail.Aside = json.Unmarshal(wrapped.Input, &input) == nil && input.Aside != nil
	}
	return b.intervene(ctx, id, intervention{Mail: mail, Session: fields[fieldKey]})
}

// Refused makes a dead letter of an output that a gateway could not accept for
// now, such as a message for an unknown account. A replay publishes it.
func (o Output) Refused(cause error, at time.Time) Output {
	wire, err := o.encode("")
	return To(topology.Dead, o.key, event.Dead{
		Stream: o.stream, Cause: errors.Join(cause, err).Error(), At: at,
		Payload: []byte(wire.Payload), Fields: map[string]string{fieldKey: o.key},
	})
}

func (b *Bus) intervene(ctx context.Context, id string, request intervention) error {
	if id == "" {
		return errors.New("an id is needed, to tell a repeated call from a new one")
	}
	request.common, request.Once, request.OnceFor = b.common(), id, onceFor.Milliseconds()
	reply, err := b.call(ctx, b.scripts.intervene, request)
	if err == nil && reply != verdictOK {
		return fmt.Errorf("%w: its session has expired", ErrNotReplayable)
	}
	return err
}

func (b *Bus) newID() string { return ids.New(b.opts.Now()) }
