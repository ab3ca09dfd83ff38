package sandbox

import (
	"slices"
	"time"
)

// carry takes an accepted message to its customer, and tells the business how that goes.
func (s *Sandbox) carry(call send, fault Fault) {
	if s.isMarketing(call) && s.history.stoppedMarketing(call.conversation) {
		fault.Statuses = []Status{Failed(codeMarketingStopped)}
		s.followWithStatuses(call, fault)
		return
	}
	if fault.Statuses == nil {
		if fault.Statuses = Statuses("sent", "delivered", "read"); call.message.Type == typeReaction {
			fault.Statuses = Statuses("sent")
		}
	}
	if fault.Transit <= 0 {
		s.arrive(call, fault)
		return
	}
	if len(fault.Statuses) > 0 && fault.Statuses[0].Name == "sent" {
		early := fault
		early.Statuses, fault.Statuses = fault.Statuses[:1], fault.Statuses[1:]
		s.followWithStatuses(call, early)
	}
	s.life.Go(func() {
		select {
		case <-time.After(fault.Transit):
			s.arrive(call, fault)
		case <-s.life.Context.Done():
		}
	})
}

func (s *Sandbox) arrive(call send, fault Fault) {
	call.message.At = s.options.Now()
	s.history.add(call.conversation, call.message)
	s.followWithStatuses(call, fault)
}

func (s *Sandbox) isMarketing(call send) bool {
	sent := call.message.Template
	return sent != nil && slices.ContainsFunc(s.RegisteredTemplates(call.number.WabaID), func(t RegisteredTemplate) bool {
		return t.Name == sent.Name && t.Language == sent.Language && t.Category == "MARKETING"
	})
}
