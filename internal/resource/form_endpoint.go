package resource

// FormEndpoint routes the screens of a WhatsApp Flow.
type FormEndpoint struct {
	Name    string `json:"name"`
	Channel string `json:"channel"`
}

// Ref implements [Resource].
func (r *FormEndpoint) Ref() Ref { return Ref{Kind: KindFormEndpoint, Name: r.Name} }

func (r *FormEndpoint) validate() []problem { return checkName("name", r.Name) }

func (r *FormEndpoint) references() []reference {
	return []reference{{path: []string{"channel"}, to: Ref{Kind: KindChannel, Name: r.Channel}}}
}

func (r *FormEndpoint) claims() []claim        { return nil }
func (r *FormEndpoint) secrets() []secretField { return nil }
func (r *FormEndpoint) clone() Resource        { return new(*r) }
