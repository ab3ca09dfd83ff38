package resource

// CommentRule acts on the comments of an Instagram channel.
type CommentRule struct {
	Name    string `json:"name"`
	Channel string `json:"channel"`
}

// Ref implements [Resource].
func (r *CommentRule) Ref() Ref { return Ref{Kind: KindCommentRule, Name: r.Name} }

func (r *CommentRule) validate() []problem { return checkName("name", r.Name) }

func (r *CommentRule) references() []reference {
	return []reference{{path: []string{"channel"}, to: Ref{Kind: KindChannel, Name: r.Channel}}}
}

func (r *CommentRule) claims() []claim        { return nil }
func (r *CommentRule) secrets() []secretField { return nil }
func (r *CommentRule) clone() Resource        { return new(*r) }
