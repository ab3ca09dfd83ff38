package resource

import "slices"

// MCPServer offers tools to agents over the Model Context Protocol's streamable HTTP.
type MCPServer struct {
	Name  string `json:"name"`
	URL   string `json:"url"`
	Token Secret `json:"token,omitzero" jsonschema_description:"Sent as a bearer token. Left out, the stored value is kept."`
}

// Ref implements [Resource].
func (s *MCPServer) Ref() Ref { return Ref{Kind: KindMCPServer, Name: s.Name} }

func (s *MCPServer) validate() []problem {
	return slices.Concat(checkName("name", s.Name), checkAddress("url", s.URL, "https://crm.example/mcp"))
}

func (s *MCPServer) references() []reference { return nil }
func (s *MCPServer) claims() []claim         { return nil }
func (s *MCPServer) secrets() []secretField {
	return []secretField{secretAt("token", &s.Token).orNone()}
}
func (s *MCPServer) clone() Resource { return new(*s) }
