package instagram

import (
	"cmp"
	"maps"
	"time"
)

// Customer is an Instagram user.
type Customer struct {
	ID             string // the IGSID
	Name, Username string
}

// Inbound is one messaging event of a webhook.
type Inbound struct {
	ID string    // the mid. Default: a new one
	At time.Time // default: now
	// Kind is the event's key, such as message, postback or reaction.
	Kind string
	// Object is the value under that key. The mid is added, unless it is a referral.
	Object map[string]any
}

// With returns the event with one more field, such as reply_to or referral.
func (in Inbound) With(field string, value any) Inbound {
	in.Object = maps.Clone(in.Object)
	in.Object[field] = value
	return in
}

// Text returns a text message.
func Text(text string) Inbound { return Inbound{Kind: "message", Object: object{"text": text}} }

// Attachments returns a message with one attachment of a type, such as image or story_mention, for each URL. See Host.
func Attachments(kind string, urls ...string) Inbound {
	var attachments []object
	for _, url := range urls {
		attachments = append(attachments, object{"type": kind, "payload": object{"url": url}})
	}
	return Inbound{Kind: "message", Object: object{"attachments": attachments}}
}

// QuickReply returns a tap on a quick reply.
func QuickReply(button Button) Inbound {
	return Text(button.Title).With("quick_reply", object{"payload": button.ID})
}

// Postback returns a tap on a template's button, an ice breaker or a menu.
func Postback(button Button) Inbound {
	return Inbound{Kind: "postback", Object: object{"title": button.Title, "payload": button.ID}}
}

// StoryReply returns an answer to one of the account's stories.
func StoryReply(text, storyID, url string) Inbound {
	return Text(text).With("reply_to", object{"story": object{"id": storyID, "url": url}})
}

// Referral returns a visit through an ig.me link.
func Referral(ref string) Inbound {
	return Inbound{Kind: "referral", Object: object{"ref": ref, "source": "SHORTLINKS", "type": "OPEN_THREAD"}}
}

// Reaction returns a reaction to a message. An empty emoji takes it back.
func Reaction(mid, emoji string) Inbound {
	if emoji == "" {
		return Inbound{ID: mid, Kind: "reaction", Object: object{"action": "unreact"}}
	}
	return Inbound{ID: mid, Kind: "reaction", Object: object{"action": "react", "reaction": "other", "emoji": emoji}}
}

// Read returns the customer's reading of a message, and so of all before it.
func Read(mid string) Inbound { return Inbound{ID: mid, Kind: "read", Object: object{}} }

// Edit returns a change to the text of a customer's message.
func Edit(mid, text string) Inbound {
	return Inbound{ID: mid, Kind: "message_edit", Object: object{"text": text, "num_edit": "1"}}
}

// Unsend returns the deletion of a customer's message.
func Unsend(mid string) Inbound {
	return Inbound{ID: mid, Kind: "message", Object: object{"is_deleted": true}}
}

// Echo returns the message as one that a person at the business wrote in Instagram's app.
func Echo(message Inbound) Inbound { return message.With("is_echo", true) }

func (in Inbound) isEcho() bool { return in.Object["is_echo"] == true }

func (in Inbound) opensWindow() bool {
	switch in.Kind {
	case "message":
		return !in.isEcho() && in.Object["is_deleted"] != true
	case "reaction":
		return in.Object["action"] == "react"
	}
	return in.Kind == "postback" || in.Kind == "referral"
}

// filled gives the event its defaults.
func (in Inbound) filled(now time.Time) Inbound {
	in.ID, in.At = cmp.Or(in.ID, newMID()), cmp.Or(in.At, now)
	return in
}

func (in Inbound) event(account Account, customer Customer) object {
	from, to := customer.ID, account.ID
	if in.isEcho() {
		from, to = to, from
	}
	if in.Kind != "referral" {
		in = in.With("mid", in.ID)
	}
	return object{"sender": object{"id": from}, "recipient": object{"id": to}, "timestamp": in.At.UnixMilli(), in.Kind: in.Object}
}
