package resource

import "strings"

// CannedReply is a text that attendants call up by typing a slash and its name.
type CannedReply struct {
	Name string `json:"name"`
	Text string `json:"text" jsonschema_description:"{name} is the customer's first name, and {attendant} the user's."`
}

// Ref implements [Resource].
func (r *CannedReply) Ref() Ref { return Ref{Kind: KindCannedReply, Name: r.Name} }

func (r *CannedReply) validate() []problem {
	problems := checkName("name", r.Name)
	if strings.TrimSpace(r.Text) == "" {
		problems = append(problems, problemf("text", "is required"))
	}
	return problems
}

func (r *CannedReply) references() []reference { return nil }
func (r *CannedReply) claims() []claim         { return nil }
func (r *CannedReply) secrets() []secretField  { return nil }
func (r *CannedReply) clone() Resource         { return new(*r) }

// Break is a reason for which an attendant takes no new tickets.
type Break struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
}

// Ref implements [Resource].
func (b *Break) Ref() Ref { return Ref{Kind: KindBreak, Name: b.Name} }

func (b *Break) validate() []problem     { return checkName("name", b.Name) }
func (b *Break) references() []reference { return nil }
func (b *Break) claims() []claim         { return nil }
func (b *Break) secrets() []secretField  { return nil }
func (b *Break) clone() Resource         { return new(*b) }
