package resource

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// The types of Channel.
const (
	ChannelWhatsApp  = "whatsapp"
	ChannelInstagram = "instagram"
	ChannelWebchat   = "webchat"
)

// DefaultMessagesPerSecond is what Meta allows a number that has not been upgraded.
const DefaultMessagesPerSecond = 80

// Channel is an address at which customers reach the business.
type Channel struct {
	Name  string           `json:"name"`
	Type  string           `json:"type" jsonschema:"enum=whatsapp,enum=instagram,enum=webchat"`
	Flow  string           `json:"flow" jsonschema_description:"The name of the Flow that answers."`
	Entry []flow.EntryRule `json:"entry,omitempty" jsonschema_description:"Rules that pick another Flow for a new session. The first that matches wins."`

	PhoneNumberID string `json:"phoneNumberId,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"WhatsApp: Meta's id of the number, not the number itself."`
	WabaID        string `json:"wabaId,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"WhatsApp: Meta's id of the Business Account."`

	AccountID string `json:"accountId,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"Instagram: the id of the professional account, as webhooks carry it."`
	PageID    string `json:"pageId,omitempty" jsonschema:"oneof_type=string;integer" jsonschema_description:"Instagram with Facebook Login: the linked Page. Left out, the app uses Instagram Login."`
	Username  string `json:"username,omitempty" jsonschema_description:"Instagram: the account's own, so that its comments set nothing off."`

	AccessToken       Secret  `json:"accessToken,omitzero" jsonschema_description:"Authorises calls to Meta. Left out, the stored value is kept."`
	AppSecret         Secret  `json:"appSecret,omitzero" jsonschema_description:"Checks the signature of webhooks. Left out, the stored value is kept."`
	SecondAppSecret   Secret  `json:"secondAppSecret,omitzero" jsonschema_description:"Instagram: the app's other secret, since Meta may sign with either."`
	VerifyToken       Secret  `json:"verifyToken,omitzero" jsonschema_description:"Answers Meta's webhook handshake. Left out, the stored value is kept."`
	MessagesPerSecond int     `json:"messagesPerSecond,omitempty" jsonschema:"minimum=1,default=80" jsonschema_description:"The sending rate, shared by all replicas."`
	ReadReceipts      bool    `json:"readReceipts,omitempty" jsonschema_description:"Mark a customer's message as read when it is answered."`
	AppPause          Span    `json:"appPause,omitempty" jsonschema_description:"How long the bot keeps quiet after a person answers from Meta's own app. By default, 1h."`
	OptOut            *OptOut `json:"optOut,omitempty" jsonschema_description:"WhatsApp: the words that stop marketing, in place of the default Portuguese and English ones."`

	AllowedOrigins []string `json:"allowedOrigins,omitempty" jsonschema_description:"Web chat: the sites that may show the widget, such as https://shop.example."`
	IdentitySecret Secret   `json:"identitySecret,omitzero" jsonschema_description:"Web chat: lets a site vouch for its logged-in users."`
	Widget         *Widget  `json:"widget,omitempty" jsonschema_description:"Web chat: how the widget looks."`
}

// Ref implements [Resource].
func (c *Channel) Ref() Ref { return Ref{Kind: KindChannel, Name: c.Name} }

// Account is the id by which the channel's gateway knows it.
func (c *Channel) Account() string { return cmp.Or(c.PhoneNumberID, c.AccountID, c.Name) }

// SignedBy reports whether a webhook signed with the secret may speak for the channel.
func (c *Channel) SignedBy(secret Secret) bool {
	return !secret.IsZero() && (secret == c.AppSecret || secret == c.SecondAppSecret)
}

// validate quotes no value: a slip in indentation can fold a secret into the
// field above it.
func (c *Channel) validate() []problem {
	problems := slices.Concat(checkName("name", c.Name), checkName("flow", c.Flow), c.AppPause.check("appPause"))
	switch c.Type {
	case ChannelWhatsApp:
		problems = slices.Concat(problems, checkMetaID("phoneNumberId", c.PhoneNumberID), checkMetaID("wabaId", c.WabaID), c.OptOut.validate(), c.checkForeignFields())
	case ChannelInstagram:
		problems = slices.Concat(problems, checkMetaID("accountId", c.AccountID), c.checkForeignFields())
		if c.PageID != "" {
			problems = append(problems, checkMetaID("pageId", c.PageID)...)
		}
	case ChannelWebchat:
		problems = slices.Concat(problems, c.validateWebchat(), c.checkForeignFields())
	default:
		problems = append(problems, problemf("type", "must be %s, %s or %s", ChannelWhatsApp, ChannelInstagram, ChannelWebchat))
	}
	for _, p := range flow.CheckEntryRules(c.Entry) {
		problems = append(problems, problem{slices.Concat([]string{"entry"}, p.Path), p.Message})
	}
	if c.MessagesPerSecond < 1 {
		problems = append(problems, problemf("messagesPerSecond", "must be at least 1"))
	}
	return problems
}

// checkForeignFields refuses what only another type of channel would use.
func (c *Channel) checkForeignFields() (problems []problem) {
	whatsApp, instagram, webchat := c.Type == ChannelWhatsApp, c.Type == ChannelInstagram, c.Type == ChannelWebchat
	for _, field := range []struct {
		name         string
		set, belongs bool
	}{
		{"phoneNumberId", c.PhoneNumberID != "", whatsApp},
		{"wabaId", c.WabaID != "", whatsApp},
		{"optOut", c.OptOut != nil, whatsApp},
		{"accountId", c.AccountID != "", instagram},
		{"pageId", c.PageID != "", instagram},
		{"username", c.Username != "", instagram},
		{"secondAppSecret", !c.SecondAppSecret.IsZero(), instagram},
		{"accessToken", !c.AccessToken.IsZero(), !webchat},
		{"appSecret", !c.AppSecret.IsZero(), !webchat},
		{"verifyToken", !c.VerifyToken.IsZero(), !webchat},
		{"appPause", c.AppPause != "", !webchat},
		{"readReceipts", c.ReadReceipts, !webchat},
		{"allowedOrigins", len(c.AllowedOrigins) > 0, webchat},
		{"identitySecret", !c.IdentitySecret.IsZero(), webchat},
		{"widget", c.Widget != nil, webchat},
	} {
		if field.set && !field.belongs {
			problems = append(problems, problemf(field.name, "is not for a channel of type %s", c.Type))
		}
	}
	return problems
}

func checkMetaID(field, id string) []problem {
	switch {
	case id == "":
		return []problem{problemf(field, "is required")}
	case strings.Contains(id, "${"):
		return []problem{problemf(field, "must be the id itself: only secret fields read the environment")}
	case strings.Trim(id, "0123456789") != "":
		return []problem{problemf(field, "must be digits only, as Meta shows the id")}
	}
	return nil
}

func (c *Channel) references() []reference {
	all := []reference{{path: []string{"flow"}, to: Ref{Kind: KindFlow, Name: c.Flow}}}
	for i, rule := range c.Entry {
		all = append(all, reference{path: []string{"entry", strconv.Itoa(i), "flow"}, to: Ref{Kind: KindFlow, Name: rule.Flow}})
	}
	return all
}

// A webhook names only the account, which must therefore lead to one channel.
func (c *Channel) claims() []claim {
	switch c.Type {
	case ChannelWhatsApp:
		return []claim{{kind: KindChannel, field: "phoneNumberId", value: c.PhoneNumberID}}
	case ChannelInstagram:
		return []claim{{kind: KindChannel, field: "accountId", value: c.AccountID}}
	}
	return nil
}

func (c *Channel) secrets() []secretField {
	fields := []secretField{
		secretAt("accessToken", &c.AccessToken),
		secretAt("appSecret", &c.AppSecret),
		secretAt("verifyToken", &c.VerifyToken),
	}
	switch c.Type {
	case ChannelInstagram:
		return append(fields, secretAt("secondAppSecret", &c.SecondAppSecret).orNone())
	case ChannelWebchat:
		return []secretField{secretAt("identitySecret", &c.IdentitySecret).orNone()}
	}
	return fields
}

func (c *Channel) clone() Resource { return new(*c) }
