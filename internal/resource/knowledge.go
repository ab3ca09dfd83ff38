package resource

// Knowledge is a set of documents that agents can search.
type Knowledge struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

// Ref implements [Resource].
func (k *Knowledge) Ref() Ref { return Ref{Kind: KindKnowledge, Name: k.Name} }

func (k *Knowledge) validate() []problem     { return checkName("name", k.Name) }
func (k *Knowledge) references() []reference { return nil }
func (k *Knowledge) claims() []claim         { return nil }
func (k *Knowledge) secrets() []secretField  { return nil }
func (k *Knowledge) clone() Resource         { return new(*k) }
