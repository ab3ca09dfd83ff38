package sandbox

import (
	"context"
	"strings"
)

// statusWorkers is how many messages have their statuses posted at one time.
const statusWorkers = 16

// Status is Meta's word on a message that it accepted.
type Status struct {
	Name string // sent, delivered, read or failed
	Code int    // the Graph error of a failure
}

// Statuses returns the statuses with these names.
func Statuses(names ...string) []Status {
	statuses := make([]Status, len(names))
	for i, name := range names {
		statuses[i].Name = name
	}
	return statuses
}

// Failed returns the status of a message that failed with a Graph error.
func Failed(code int) Status { return Status{Name: "failed", Code: code} }

// statusJob is the statuses of one message, to be posted in order.
type statusJob struct {
	number       Number
	customer     Customer
	messageID    string
	callbackData string
	category     string
	statuses     []Status
}

// categoryService is that of all but templates, and the only one that is free here.
const categoryService = "service"

// categoryOf is what a message is priced as.
func (s *Sandbox) categoryOf(number Number, message Message) string {
	if message.Template == nil {
		return categoryService
	}
	s.templates.mu.Lock()
	defer s.templates.mu.Unlock()
	if found := s.templates.find(number.WabaID, message.Template.Name, message.Template.Language); found != nil {
		return strings.ToLower(found.Category)
	}
	return "utility"
}

func (s *Sandbox) followWithStatuses(call send, fault Fault) {
	job := statusJob{call.number, call.customer, call.message.ID, call.message.CallbackData, s.categoryOf(call.number, call.message), fault.Statuses}
	switch {
	case fault.NoStatuses || len(job.statuses) == 0:
	case fault.StatusesFirst:
		if s.life.Released(fault.HoldStatuses) {
			_ = s.postStatuses(s.life.Context, job) // fails only if the sandbox or the number is gone
		}
	case fault.HoldStatuses != nil:
		s.life.Go(func() {
			if s.life.Released(fault.HoldStatuses) {
				s.queueStatuses(job)
			}
		})
	default:
		s.queueStatuses(job)
	}
}

// queueStatuses gives up, as Meta does in the end, on a webhook that is too far behind.
func (s *Sandbox) queueStatuses(job statusJob) {
	select {
	case s.statusQueue <- job:
	default:
	}
}

func (s *Sandbox) postQueuedStatuses() {
	for s.life.Context.Err() == nil {
		select {
		case job := <-s.statusQueue:
			_ = s.postStatuses(s.life.Context, job) // fails only if the sandbox or the number is gone
		case <-s.life.Context.Done():
		}
	}
}

func (s *Sandbox) postStatuses(ctx context.Context, job statusJob) error {
	for _, status := range job.statuses {
		body, err := webhookBody(job.number, job.customer, "statuses", []object{statusObject(job, status, s.options.Now())})
		if err == nil {
			err = s.deliver(ctx, job.number.Channel, body)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
