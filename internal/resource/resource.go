// Package resource defines what a business configures. Each kind has one Go
// type, one validation and one JSON Schema, wherever it comes from.
//
// [Load] reads documents from files, [Resolve] checks them against what is
// stored, [Encode] and [Decode] carry them to and from the store, and [Export]
// writes them back as files.
package resource

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// The kinds of resource.
const (
	KindAgent        = "Agent"
	KindKnowledge    = "Knowledge"
	KindMCPServer    = "MCPServer"
	KindModelPrice   = "ModelPrice"
	KindProvider     = "Provider"
	KindBreak        = "Break"
	KindCannedReply  = "CannedReply"
	KindQueue        = "Queue"
	KindWebhook      = "Webhook"
	KindChannel      = "Channel"
	KindCommentRule  = "CommentRule"
	KindFlow         = "Flow"
	KindFormEndpoint = "FormEndpoint"
	KindHours        = "Hours"
	KindTool         = "Tool"
)

// Kinds lists the kinds, each after those to which it may refer.
func Kinds() []string {
	return []string{
		KindHours, KindTool, KindQueue, KindProvider, KindModelPrice, KindMCPServer, KindKnowledge, KindAgent,
		KindFlow, KindChannel, KindCommentRule, KindFormEndpoint, KindCannedReply, KindBreak, KindWebhook,
	}
}

// newResource returns a resource that has only its defaults.
func newResource(kind string) (Resource, error) {
	switch kind {
	case KindAgent:
		return &Agent{}, nil
	case KindKnowledge:
		return &Knowledge{}, nil
	case KindMCPServer:
		return &MCPServer{}, nil
	case KindModelPrice:
		return &ModelPrice{}, nil
	case KindProvider:
		return &Provider{}, nil
	case KindChannel:
		return &Channel{MessagesPerSecond: DefaultMessagesPerSecond}, nil
	case KindCommentRule:
		return &CommentRule{}, nil
	case KindFormEndpoint:
		return &FormEndpoint{}, nil
	case KindBreak:
		return &Break{}, nil
	case KindCannedReply:
		return &CannedReply{}, nil
	case KindQueue:
		return &Queue{}, nil
	case KindWebhook:
		return &Webhook{}, nil
	case KindFlow:
		return &Flow{}, nil
	case KindHours:
		return &Hours{}, nil
	case KindTool:
		return &Tool{}, nil
	}
	return nil, fmt.Errorf("unknown kind%s: the kinds are %s", mention(kind), strings.Join(Kinds(), ", "))
}

// Resource is a pointer to the type of one of the [Kinds].
type Resource interface {
	Ref() Ref

	// validate finds the faults that can be seen in the resource alone.
	validate() []problem
	// references lists the resources that must exist beside this one.
	references() []reference
	// claims lists the values that no other resource of the kind may have.
	claims() []claim
	// secrets lists the secret fields.
	secrets() []secretField
	// clone returns a copy whose secrets can be changed.
	clone() Resource
}

// problem is a fault at a path in a resource's JSON form.
type problem struct {
	path    []string
	message string
}

func problemf(field, format string, args ...any) problem {
	return problem{path: []string{field}, message: fmt.Sprintf(format, args...)}
}

type reference struct {
	path []string
	to   Ref
}

type claim struct{ kind, field, value string }

// Ref identifies a resource.
type Ref struct{ Kind, Name string }

// String gives the form "Flow/main".
func (r Ref) String() string { return r.Kind + "/" + r.Name }

// sorted returns the resources in the order of [Kinds], then by name.
func sorted(resources []Resource) []Resource {
	kinds := Kinds()
	return slices.SortedFunc(slices.Values(resources), func(x, y Resource) int {
		a, b := x.Ref(), y.Ref()
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), strings.Compare(a.Name, b.Name))
	})
}

// Names appear in URLs and keys, where these characters need no escaping.
var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$`)

func checkName(field, name string) []problem {
	switch {
	case name == "":
		return []problem{problemf(field, "is required")}
	case !validName.MatchString(name):
		return []problem{problemf(field, "must be up to 64 unaccented letters, digits, and . _ - after the first")}
	}
	return nil
}

// checkAddress checks a URL that is stored and shown in the clear.
func checkAddress(field, text, example string) []problem {
	switch address, err := url.Parse(text); {
	case text == "":
		return []problem{problemf(field, "is required")}
	case err != nil || address.Hostname() == "" || address.Scheme != "https" && address.Scheme != "http":
		return []problem{problemf(field, "must be an address such as %s", example)}
	case address.User != nil:
		return []problem{problemf(field, "must hold no user or password, for it is not kept secret")}
	}
	return nil
}
