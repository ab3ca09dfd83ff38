package instagram

import (
	"net/http"
	"slices"
	"time"
)

const (
	window           = 24 * time.Hour
	humanAgentWindow = 7 * 24 * time.Hour
	tagHumanAgent    = "HUMAN_AGENT"
)

func (s *Sandbox) serveSend(w http.ResponseWriter, r *http.Request, account Account) {
	request, problem := readSend(w, r, account)
	isMessage := request.Action == "" || request.Action == actionReact
	if isMessage {
		s.calls.Add(1)
	}
	var customer Customer
	if problem == nil {
		customer, problem = s.recipient(account, request)
	}
	switch {
	case problem != nil:
		problem.write(w)
	case isMessage:
		s.serveMessage(w, account, customer, request)
	default:
		s.history.update(account, customer, func(c *conversation) {
			switch request.Action {
			case actionTyping:
				c.typing++
			case actionSeen:
				c.seen++
			}
		})
		writeJSON(w, http.StatusOK, object{"recipient_id": customer.ID})
	}
}

// recipient finds whom the request is for, provided that the account may write to them now.
func (s *Sandbox) recipient(account Account, request sendRequest) (Customer, *refusal) {
	if request.Recipient.CommentID != "" {
		return s.checkPrivateReply(account, request.Recipient.CommentID)
	}
	c, known := s.history.find(account, request.Recipient.ID)
	allowed := window
	if request.Tag == tagHumanAgent {
		allowed = humanAgentWindow
	}
	switch {
	case !known:
		return Customer{}, refuse(codeInvalidParameter, subcodeNoSuchUser, "No matching Instagram user")
	case s.options.Now().Sub(c.windowOpened) >= allowed:
		return Customer{}, refuse(codeNotAllowed, subcodeWindowClosed, "This message is sent outside of allowed window")
	case request.Action == actionReact && !slices.Contains(c.written, request.Payload.MessageID):
		return Customer{}, invalid("the recipient sent no message with that message_id")
	}
	return c.customer, nil
}

func (s *Sandbox) serveMessage(w http.ResponseWriter, account Account, customer Customer, request sendRequest) {
	message, problem := request.message()
	message.ID, message.Channel, message.To, message.At = newMID(), account.Channel, customer.ID, s.options.Now()
	if problem == nil {
		problem = s.rates.admit(account, message)
	}
	if problem != nil {
		problem.write(w)
		return
	}
	fault := s.faultFor(message)
	// Like Meta, this carries on with a call whose caller has given up.
	s.await(fault.Block)
	if !fault.fails() || fault.AcceptAnyway {
		if message.CommentID != "" {
			if problem := s.acceptPrivateReply(account, message.CommentID); problem != nil {
				problem.write(w)
				return
			}
		}
		message.At = s.options.Now()
		s.history.add(account, customer, message)
		defer s.echo(account, customer, message, fault)()
	}
	s.await(fault.BlockAnswer)
	switch {
	case fault.fails():
		fault.answer(w)
	case message.Type == TypeReaction:
		writeJSON(w, http.StatusOK, object{"recipient_id": customer.ID})
	default:
		writeJSON(w, http.StatusOK, object{"recipient_id": customer.ID, "message_id": message.ID})
	}
}

// echo reports an accepted message to the webhook. Unless it goes first, it waits for answered to be called.
func (s *Sandbox) echo(account Account, customer Customer, message Message, fault Fault) (answered func()) {
	if fault.NoEcho || message.Type == TypeReaction {
		return func() {}
	}
	event := Echo(s.echoOf(message))
	event.ID, event.At = message.ID, message.At
	body, _ := webhookBody(object{ // only text and numbers
		"id": account.ID, "time": message.At.UnixMilli(), "messaging": []object{event.event(account, customer)},
	})
	if !fault.EchoFirst {
		return func() { s.deliverLater(account.Channel, body, fault.HoldEcho) }
	}
	s.await(fault.HoldEcho)
	_ = s.Deliver(s.life.Context, account.Channel, body) // fails only once the sandbox or the account is gone
	return func() {}
}

// echoOf leaves out what a real echo lacks: quick replies, and the URL from which a file came.
func (s *Sandbox) echoOf(message Message) Inbound {
	elements := []object{{"title": message.Text}}
	switch message.Type {
	case TypeText:
		return Text(message.Text)
	case TypeGeneric:
		elements = nil
		for _, element := range message.Elements {
			elements = append(elements, object{"title": element.Title, "subtitle": element.Subtitle})
		}
	case TypeButton:
	default:
		return Attachments(message.Type, s.fileURL(message.ID))
	}
	template := object{"type": "template", "payload": object{"generic": object{"elements": elements}}}
	return Inbound{Kind: "message", Object: object{"attachments": []object{template}}}
}
