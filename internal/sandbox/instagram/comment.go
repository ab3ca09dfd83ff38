package instagram

import "net/http"

const subcodeNoPrivateReply = 2534025

// commentState is part of the Sandbox. Its zero value is ready for use.
type commentState struct{}

// commentRoutes adds, with s.handle, the calls that act on comments.
func (s *Sandbox) commentRoutes() {}

// serveComment answers GET /{version}/{id} if the id is a comment's, and reports whether it was.
func (s *Sandbox) serveComment(http.ResponseWriter, *http.Request, Account) bool { return false }

// checkPrivateReply returns the author of a comment that may take a private reply. A fault may yet fail the call.
func (s *Sandbox) checkPrivateReply(_ Account, commentID string) (Customer, *refusal) {
	return Customer{}, refuse(codeInvalidParameter, subcodeNoPrivateReply, "the comment %s is invalid for a private reply", commentID)
}

// acceptPrivateReply uses up a comment's one private reply, just before it is delivered.
func (s *Sandbox) acceptPrivateReply(Account, string) *refusal { return nil }
