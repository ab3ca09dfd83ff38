package resource

import (
	"slices"

	"github.com/flowai/flowai/internal/flow"
	"github.com/flowai/flowai/internal/form"
)

// FormEndpoint routes the screens of a WhatsApp Flow.
type FormEndpoint struct {
	Name    string `json:"name"`
	Channel string `json:"channel" jsonschema_description:"The WhatsApp channel whose app secret and key the requests come under."`
	form.Definition
}

// Ref implements [Resource].
func (r *FormEndpoint) Ref() Ref { return Ref{Kind: KindFormEndpoint, Name: r.Name} }

func (r *FormEndpoint) validate() []problem {
	problems := slices.Concat(checkName("name", r.Name), checkName("channel", r.Channel))
	_, found := form.Compile(r.Definition)
	for _, p := range found {
		problems = append(problems, problem{path: p.Path, message: p.Message})
	}
	return problems
}

// uses is empty for an endpoint that does not compile.
func (r *FormEndpoint) uses() []flow.Use {
	if compiled, _ := form.Compile(r.Definition); compiled != nil {
		return compiled.Uses()
	}
	return nil
}

func (r *FormEndpoint) references() []reference {
	return []reference{{path: []string{"channel"}, to: Ref{Kind: KindChannel, Name: r.Channel}}}
}

func (r *FormEndpoint) claims() []claim        { return nil }
func (r *FormEndpoint) secrets() []secretField { return nil }
func (r *FormEndpoint) clone() Resource        { return new(*r) }
