package sandbox

import (
	"encoding/json"
	"net/http"
)

// isReadReceipt tells the call that marks a message as read from a send, which has the same path.
func isReadReceipt(body []byte) bool {
	var call struct{ Status *string }
	return json.Unmarshal(body, &call) == nil && call.Status != nil
}

func (s *Sandbox) serveReadReceipt(w http.ResponseWriter, number Number, body []byte) {
	if problem := s.takeReadReceipt(number, body); problem != nil {
		problem.write(w)
		return
	}
	writeJSON(w, http.StatusOK, object{"success": true})
}

func (s *Sandbox) takeReadReceipt(number Number, body []byte) *refusal {
	var call struct {
		MessagingProduct string `json:"messaging_product"`
		Status           string `json:"status"`
		MessageID        string `json:"message_id"`
		Typing           *struct {
			Type string `json:"type"`
		} `json:"typing_indicator"`
	}
	switch problem := decodeStrictly(body, &call); {
	case problem != nil:
		return problem
	case call.MessagingProduct != "whatsapp" || call.Status != "read":
		return refuse(codeInvalidParameter, "messaging_product must be whatsapp, and status must be read")
	case call.Typing != nil && call.Typing.Type != "text":
		return refuse(codeInvalidParameter, "typing_indicator.type must be text")
	case !s.history.markRead(number, call.MessageID, call.Typing != nil):
		return refuse(codeInvalidValue, "message_id must be of a message that a customer sent to this number")
	}
	return nil
}
