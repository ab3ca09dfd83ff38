package instagram

import (
	"encoding/json"
	"mime"
	"net/http"
	"slices"
)

const (
	maxRequestBytes = 1 << 20

	actionTyping = "typing_on"
	actionSeen   = "mark_seen"
	actionReact  = "react"
)

type sendRequest struct {
	Recipient struct {
		ID        string `json:"id"`
		CommentID string `json:"comment_id"`
	} `json:"recipient"`
	MessagingType string       `json:"messaging_type"`
	Tag           string       `json:"tag"`
	Message       *sendContent `json:"message"`
	Action        string       `json:"sender_action"`
	Payload       struct {
		MessageID string `json:"message_id"`
		Reaction  string `json:"reaction"`
	} `json:"payload"`
}

// readSend checks all of a call but its content. Unlike Meta, it refuses a field that it does not know.
func readSend(w http.ResponseWriter, r *http.Request, account Account) (request sendRequest, problem *refusal) {
	if id := r.PathValue("id"); id != "me" && id != account.sender() {
		return request, refuse(codeInvalidParameter, subcodeNoSuchObject, "this token sends as %s, not as %s", account.sender(), id)
	}
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return request, invalid("Content-Type must be application/json")
	}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&request); {
	case err != nil:
		problem = invalid("cannot read the body: %v", err)
	case (request.Recipient.ID == "") == (request.Recipient.CommentID == ""):
		problem = invalid("recipient needs either id or comment_id")
	case (request.Message == nil) == (request.Action == ""):
		problem = invalid("the body needs either message or sender_action")
	case request.Action != "" && request.Recipient.CommentID != "":
		problem = invalid("a private reply needs a message")
	case !slices.Contains([]string{"", actionTyping, "typing_off", actionSeen, actionReact}, request.Action):
		problem = invalid("unknown sender_action %q", request.Action)
	case request.Tag != "" && request.Tag != tagHumanAgent:
		problem = invalid("%s is the only tag that Instagram accepts", tagHumanAgent)
	case (request.Tag != "") != (request.MessagingType == "MESSAGE_TAG"):
		problem = invalid("tag and messaging_type MESSAGE_TAG go together")
	}
	return request, problem
}

func (r sendRequest) message() (message Message, problem *refusal) {
	message.Tag, message.CommentID = r.Tag, r.Recipient.CommentID
	if r.Action == actionReact {
		message.Type, message.Text, message.ReactsTo = TypeReaction, r.Payload.Reaction, r.Payload.MessageID
		return message, checkText("payload.reaction", message.Text, maxTitle)
	}
	problem = r.Message.read(&message)
	return message, problem
}
