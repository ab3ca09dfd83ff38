package sandbox

import (
	"io"
	"mime"
	"net/http"
	"regexp"
	"slices"
)

const maxRequestBytes = 1 << 20

var versionPattern = regexp.MustCompile(`^v\d+\.\d+$`)

// send is a call that Meta would accept.
type send struct {
	number       Number
	message      Message
	customer     Customer
	conversation *conversation
}

func (s *Sandbox) serveSend(w http.ResponseWriter, r *http.Request) {
	number, body, problem := s.readCall(w, r)
	if problem == nil && isReadReceipt(body) {
		s.serveReadReceipt(w, number, body)
		return
	}
	s.calls.Add(1)
	var call send
	if problem == nil {
		call, problem = s.checkSend(number, body)
	}
	if problem != nil {
		problem.write(w)
		return
	}
	fault := s.faultFor(call.message)
	// Like Meta, this carries on with a call whose caller has given up.
	if !s.life.Released(fault.Block) {
		dropConnection()
	}
	if !fault.fails() || fault.AcceptAnyway {
		s.carry(call, fault)
	}
	if !s.life.Released(fault.BlockAnswer) {
		dropConnection()
	}
	if fault.fails() {
		fault.answer(w)
		return
	}
	contact := withoutEmpty(object{"input": call.message.To, "wa_id": call.customer.waID(), "user_id": call.customer.UserID})
	writeJSON(w, http.StatusOK, object{
		"messaging_product": "whatsapp",
		"contacts":          []object{contact},
		"messages":          []object{{"id": call.message.ID}},
	})
}

func (s *Sandbox) readCall(w http.ResponseWriter, r *http.Request) (Number, []byte, *refusal) {
	number, problem := s.authorize(r)
	if problem != nil {
		return Number{}, nil, problem
	}
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return Number{}, nil, refuse(codeInvalidParameter, "Content-Type must be application/json")
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		return Number{}, nil, refuse(codeInvalidParameter, "cannot read the body: %v", err)
	}
	return number, body, nil
}

func (s *Sandbox) checkSend(number Number, body []byte) (send, *refusal) {
	message, recipient, problem := parseSend(body)
	if problem != nil {
		return send{}, problem
	}
	message.ID, message.Channel, message.At = newMessageID(), number.Channel, s.options.Now()
	if problem := s.useTemplate(number, body, &message); problem != nil {
		return send{}, problem
	}
	conversation, customer := s.history.openConversation(number, recipient, message.At)
	if message.Template != nil {
		if conversation == nil && !s.tier.admits(recipient, message.At) {
			return send{}, refuse(codeTierReached, "the business has reached as many customers as its tier allows in 24 hours")
		}
		conversation, customer = s.history.anyConversation(number, recipient)
	}
	if conversation == nil {
		return send{}, refuse(codeWindowClosed, "the recipient has not written to this number in the last 24 hours")
	}
	return send{number, message, customer, conversation}, s.checkReferences(number, conversation, message, message.At)
}

func (s *Sandbox) authorize(r *http.Request) (Number, *refusal) {
	if !versionPattern.MatchString(r.PathValue("version")) {
		return Number{}, refuse(codeInvalidParameter, "the path must start with a version, such as /v26.0")
	}
	numbers, id := s.options.Numbers(), r.PathValue("phoneNumberID")
	i := slices.IndexFunc(numbers, func(n Number) bool { return n.PhoneNumberID == id })
	if i < 0 {
		return Number{}, refuse(codeInvalidParameter, "there is no phone number with the id %q", id)
	}
	if r.Header.Get("Authorization") != "Bearer "+numbers[i].AccessToken {
		return Number{}, refuse(codeBadToken, "the access token is not valid for this number")
	}
	return numbers[i], nil
}
