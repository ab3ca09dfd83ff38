package instagram

import "time"

const (
	privateReplyLimit = 7 * 24 * time.Hour

	codeAlreadyAnswered   = 10900
	subcodeNoPrivateReply = 2534025
)

// checkPrivateReply returns the author of a comment that may take a private reply. A fault may yet fail the call.
func (s *Sandbox) checkPrivateReply(account Account, commentID string) (Customer, *refusal) {
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	c, problem := s.answerable(account, commentID)
	if problem != nil {
		return Customer{}, problem
	}
	return c.From, nil
}

// acceptPrivateReply uses up a comment's one private reply, just before it is delivered.
func (s *Sandbox) acceptPrivateReply(account Account, commentID string) *refusal {
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	c, problem := s.answerable(account, commentID)
	if problem == nil {
		c.AnsweredPrivately = true
	}
	return problem
}

func (s *Sandbox) answerable(account Account, commentID string) (*postedComment, *refusal) {
	var why string
	switch c := s.comments.find(account, commentID); {
	case c == nil:
		why = "it does not exist"
	case c.AnsweredPrivately:
		return nil, refuse(codeAlreadyAnswered, 0, "Activity already replied to")
	case c.From.ID == account.ID:
		why = "it is the account's own"
	case c.Live && s.comments.endedLives[c.PostID]:
		why = "its live has ended"
	case s.options.Now().Sub(c.At) >= privateReplyLimit:
		why = "it is more than 7 days old"
	default:
		return c, nil
	}
	return nil, refuse(codeInvalidParameter, subcodeNoPrivateReply, "The comment is invalid for a private reply: %s", why)
}
