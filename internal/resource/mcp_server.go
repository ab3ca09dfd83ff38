package resource

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/flowai/flowai/internal/tool"
)

// MCPServer offers tools to agents over the Model Context Protocol's streamable HTTP.
type MCPServer struct {
	Name             string            `json:"name"`
	URL              string            `json:"url"`
	Token            Secret            `json:"token,omitzero" jsonschema_description:"Sent as a bearer token. Left out, the stored value is kept."`
	Headers          tool.Fields       `json:"headers,omitempty" jsonschema_description:"Sent with every request. A value may hold {{ secrets.name }}."`
	Secrets          map[string]Secret `json:"secrets,omitempty" jsonschema_description:"The values of {{ secrets.name }}. One that is left out keeps its stored value."`
	Timeout          string            `json:"timeout,omitempty" jsonschema:"default=10s" jsonschema_description:"For one call."`
	MaxResponseBytes int               `json:"maxResponseBytes,omitempty" jsonschema:"minimum=0,maximum=4194304,default=262144"`
}

// Ref implements [Resource].
func (s *MCPServer) Ref() Ref { return Ref{Kind: KindMCPServer, Name: s.Name} }

// Compile returns the server's headers and limits, which follow a Tool's rules.
func (s *MCPServer) Compile() (*tool.Tool, error) { return s.asTool().Compile() }

func (s *MCPServer) asTool() *Tool {
	return &Tool{Name: s.Name, Secrets: s.Secrets, Definition: tool.Definition{
		URL: s.URL, Headers: s.Headers, Timeout: s.Timeout, MaxResponseBytes: s.MaxResponseBytes,
	}}
}

func (s *MCPServer) validate() []problem {
	if problems := checkAddress("url", s.URL, "https://crm.example/mcp"); len(problems) > 0 {
		return append(checkName("name", s.Name), problems...)
	}
	if strings.Contains(s.URL, "{{") {
		return []problem{problemf("url", "can hold no placeholder: send a secret as token, or in headers")}
	}
	problems := s.asTool().validate()
	if !httpguts.ValidHeaderFieldValue(s.Token.Reveal()) {
		problems = append(problems, problemf("token", "must be one line"))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		switch at, canonical := []string{"headers", name}, http.CanonicalHeaderKey(name); {
		case canonical == "Accept" || canonical == "Content-Type" || strings.HasPrefix(canonical, "Mcp-"):
			problems = append(problems, problem{at, "belongs to the protocol, and cannot be set"})
		case canonical == "Authorization" && !s.Token.IsZero():
			problems = append(problems, problem{at, "is also set by token: keep one"})
		}
	}
	return problems
}

func (s *MCPServer) references() []reference { return nil }
func (s *MCPServer) claims() []claim         { return nil }

func (s *MCPServer) secrets() []secretField {
	return append(placeholderSecrets(s.asTool().SecretNames(), &s.Secrets), secretAt("token", &s.Token).orNone())
}

func (s *MCPServer) clone() Resource {
	copied := *s
	copied.Secrets = maps.Clone(s.Secrets)
	return &copied
}
