package resource

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flowai/flowai/internal/flow"
)

// ChannelWhatsApp is the Type of a number on the WhatsApp Cloud API.
const ChannelWhatsApp = "whatsapp"

// DefaultMessagesPerSecond is what Meta allows a number that has not been upgraded.
const DefaultMessagesPerSecond = 80

// Channel is an address at which customers reach the business.
type Channel struct {
	Name              string           `json:"name"`
	Type              string           `json:"type" jsonschema:"enum=whatsapp"`
	Flow              string           `json:"flow" jsonschema_description:"The name of the Flow that answers."`
	Entry             []flow.EntryRule `json:"entry,omitempty" jsonschema_description:"Rules that pick another Flow for a new session. The first that matches wins."`
	PhoneNumberID     string           `json:"phoneNumberId" jsonschema:"oneof_type=string;integer" jsonschema_description:"Meta's id of the number, not the number itself."`
	WabaID            string           `json:"wabaId" jsonschema:"oneof_type=string;integer" jsonschema_description:"Meta's id of the WhatsApp Business Account."`
	AccessToken       Secret           `json:"accessToken,omitzero" jsonschema_description:"Authorises calls to Meta. Left out, the stored value is kept."`
	AppSecret         Secret           `json:"appSecret,omitzero" jsonschema_description:"Checks the signature of webhooks. Left out, the stored value is kept."`
	VerifyToken       Secret           `json:"verifyToken,omitzero" jsonschema_description:"Answers Meta's webhook handshake. Left out, the stored value is kept."`
	MessagesPerSecond int              `json:"messagesPerSecond,omitempty" jsonschema:"minimum=1,default=80" jsonschema_description:"The sending rate, shared by all replicas."`
}

// Ref implements [Resource].
func (c *Channel) Ref() Ref { return Ref{Kind: KindChannel, Name: c.Name} }

// validate quotes no value: a slip in indentation can fold a secret into the
// field above it.
func (c *Channel) validate() []problem {
	problems := slices.Concat(
		checkName("name", c.Name),
		checkName("flow", c.Flow),
		checkMetaID("phoneNumberId", c.PhoneNumberID),
		checkMetaID("wabaId", c.WabaID),
	)
	if c.Type != ChannelWhatsApp {
		problems = append(problems, problemf("type", "must be %s, the only type in this version of flowai", ChannelWhatsApp))
	}
	for _, p := range flow.CheckEntryRules(c.Entry) {
		problems = append(problems, problem{slices.Concat([]string{"entry"}, p.Path), p.Message})
	}
	if c.MessagesPerSecond < 1 {
		problems = append(problems, problemf("messagesPerSecond", "must be at least 1"))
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

// A webhook names only the number, which must therefore lead to one channel.
func (c *Channel) claims() []claim {
	return []claim{{kind: KindChannel, field: "phoneNumberId", value: c.PhoneNumberID}}
}

func (c *Channel) secrets() []secretField {
	return []secretField{
		secretAt("accessToken", &c.AccessToken),
		secretAt("appSecret", &c.AppSecret),
		secretAt("verifyToken", &c.VerifyToken),
	}
}

func (c *Channel) clone() Resource { return new(*c) }
