package instagram

import (
	"encoding/json"
	"net/http"
	"strings"
	"unicode/utf8"
)

const (
	maxCommentLength = 2200
	repliesPerPage   = 50
)

// The actions of a CommentCall.
const (
	CommentRead    = "read"
	CommentReplies = "replies"
	CommentReply   = "reply"
	CommentHide    = "hide"
	CommentDelete  = "delete"
)

// CommentCall is a call of the Graph API about a comment. A private reply is a send: see OnSend.
type CommentCall struct{ Action, CommentID string }

// OnCommentCall has hook choose the fault of each authorised call. The echo of a
// public reply is its webhook. Calls reach it concurrently. A nil hook ends the faults.
func (s *Sandbox) OnCommentCall(hook func(CommentCall) Fault) { s.commentHook.Store(&hook) }

// A commentAction runs with the board locked. It returns the answer, and any comment that it made.
type commentAction func(r *http.Request, account Account, c *postedComment) (answer object, made *Comment, problem *refusal)

func (s *Sandbox) commentRoutes() {
	s.handle("POST /{version}/{id}/replies", s.commentCall(CommentReply, s.replyToComment))
	s.handle("GET /{version}/{id}/replies", s.commentCall(CommentReplies, s.listReplies))
	s.handle("POST /{version}/{id}", s.commentCall(CommentHide, hideComment))
	s.handle("DELETE /{version}/{id}", s.commentCall(CommentDelete, deleteComment))
	s.commentersRoutes()
}

// serveComment answers GET /{version}/{id} if the id is a comment's, and reports whether it was.
func (s *Sandbox) serveComment(w http.ResponseWriter, r *http.Request, account Account) bool {
	c, _ := s.Thread(r.PathValue("id"))
	if c.ID != "" {
		s.commentCall(CommentRead, readComment)(w, r, account)
	}
	return c.ID != ""
}

func (s *Sandbox) commentCall(name string, action commentAction) func(http.ResponseWriter, *http.Request, Account) {
	return func(w http.ResponseWriter, r *http.Request, account Account) {
		var fault Fault
		if hook := s.commentHook.Load(); hook != nil && *hook != nil {
			fault = (*hook)(CommentCall{Action: name, CommentID: r.PathValue("id")})
		}
		readCommentParameters(w, r)
		// Like Meta, this carries on with a call whose caller has given up.
		s.await(fault.Block)
		if fault.fails() && !fault.AcceptAnyway {
			fault.answer(w)
			return
		}
		answer, made, problem := s.actOnComment(r, account, action)
		if problem != nil {
			problem.write(w)
			return
		}
		switch {
		case made == nil || fault.NoEcho:
		case fault.EchoFirst:
			_ = s.Deliver(s.life.Context, account.Channel, made.webhook(account)) // fails only once the sandbox or the account is gone
		default:
			defer s.deliverLater(account.Channel, made.webhook(account), fault.HoldEcho)
		}
		if s.await(fault.BlockAnswer); fault.fails() {
			fault.answer(w)
			return
		}
		writeJSON(w, http.StatusOK, answer)
	}
}

// readCommentParameters fills r.Form from the query and from a body, which may be a form or JSON.
func readCommentParameters(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
	_ = r.ParseForm() // what cannot be read is refused as missing
	var body map[string]json.RawMessage
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") && json.NewDecoder(r.Body).Decode(&body) == nil {
		for name, raw := range body {
			text := string(raw)
			_ = json.Unmarshal(raw, &text) // any other value stays as it is written
			r.Form.Set(name, text)
		}
	}
}

func (s *Sandbox) actOnComment(r *http.Request, account Account, action commentAction) (object, *Comment, *refusal) {
	s.comments.mu.Lock()
	defer s.comments.mu.Unlock()
	switch c := s.comments.find(account, r.PathValue("id")); {
	case c == nil, c.Live && s.comments.endedLives[c.PostID]:
		return nil, nil, refuse(codeInvalidParameter, subcodeNoSuchObject, "Object with ID %q does not exist", r.PathValue("id"))
	case c.Live && r.Method != http.MethodGet:
		return nil, nil, invalid("the comments of a live cannot be answered in public, hidden or deleted")
	default:
		return action(r, account, c)
	}
}

func (s *Sandbox) replyToComment(r *http.Request, account Account, c *postedComment) (object, *Comment, *refusal) {
	text := r.Form.Get("message")
	switch {
	case strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > maxCommentLength:
		return nil, nil, invalid("message is required, and may have %d characters", maxCommentLength)
	case c.Hidden:
		return nil, nil, invalid("a hidden comment cannot be answered in public")
	}
	reply := s.comments.add(account, Comment{
		ParentID: c.ID, From: Customer{ID: account.ID, Username: account.Username}, Text: text, At: s.options.Now(),
	}, s.options.Keep)
	return object{"id": reply.ID}, &reply, nil
}

func hideComment(r *http.Request, account Account, c *postedComment) (object, *Comment, *refusal) {
	hide := r.Form.Get("hide")
	if hide != "true" && hide != "false" {
		return nil, nil, invalid("hide must be true or false")
	}
	c.Hidden = hide == "true" && c.From.ID != account.ID
	return object{"success": true}, nil, nil
}

func deleteComment(_ *http.Request, _ Account, c *postedComment) (object, *Comment, *refusal) {
	c.Deleted = true
	return object{"success": true}, nil, nil
}

func readComment(r *http.Request, _ Account, c *postedComment) (object, *Comment, *refusal) {
	answer, problem := c.pick(r.Form.Get("fields"))
	return answer, nil, problem
}

// listReplies gives only the first page, and says so if there is more.
func (s *Sandbox) listReplies(r *http.Request, _ Account, c *postedComment) (object, *Comment, *refusal) {
	if c.ParentID != "" {
		return nil, nil, invalid("only a top-level comment has replies")
	}
	replies, page, paging := s.comments.replies(c.ID), []object{}, object{}
	if len(replies) > repliesPerPage {
		replies, paging["next"] = replies[:repliesPerPage], s.options.URL+"/not-simulated"
	}
	for _, reply := range replies {
		fields, problem := reply.pick(r.Form.Get("fields"))
		if problem != nil {
			return nil, nil, problem
		}
		page = append(page, fields)
	}
	return object{"data": page, "paging": paging}, nil, nil
}

func (c Comment) pick(names string) (object, *refusal) {
	all, picked := c.fields(), object{"id": c.ID}
	all["id"], all["hidden"], all["timestamp"] = c.ID, c.Hidden, c.At.UTC().Format("2006-01-02T15:04:05-0700")
	if names == "" {
		names = "text,timestamp"
	}
	for name := range strings.SplitSeq(names, ",") {
		if value, has := all[name]; has {
			picked[name] = value
		} else if name != "parent_id" {
			return nil, invalid("Tried accessing nonexisting field (%s)", name)
		}
	}
	return picked, nil
}
