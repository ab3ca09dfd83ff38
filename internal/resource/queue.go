package resource

import (
	"cmp"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/flow"
)

// The rules by which a queue gives out its tickets.
const (
	RuleManual     = "manual"
	RuleRoundRobin = "roundRobin"
	RuleLeastBusy  = "leastBusy"
)

// MaxPriority bounds a queue's priority, and what a flow adds to it, on both sides of zero.
const MaxPriority = 1000

// Span is a duration as flows write it, such as 5m or 2d. Empty means none.
type Span string

// Duration is zero for an empty span.
func (s Span) Duration() time.Duration {
	duration, _ := flow.ParseDuration(string(s)) // validation has refused a bad one
	return duration
}

// Queue is a line of customers, and the people who serve it.
type Queue struct {
	Name       string   `json:"name"`
	Title      string   `json:"title,omitempty" jsonschema_description:"What the desk calls it."`
	Members    []string `json:"members,omitempty" jsonschema_description:"The e-mail addresses of its users."`
	Restricted bool     `json:"restricted,omitempty" jsonschema_description:"Hides what is said in it from all but its members and admins."`
	Hours      string   `json:"hours,omitempty" jsonschema_description:"The Hours in which it is open. By default, always."`
	Priority   int      `json:"priority,omitempty" jsonschema_description:"Tickets with a higher one are given out first."`

	Rule       string `json:"rule,omitempty" jsonschema:"enum=manual,enum=roundRobin,enum=leastBusy,default=leastBusy"`
	PreferLast bool   `json:"preferLast,omitempty" jsonschema_description:"Gives a customer to their last attendant, if that one has room."`

	AnswerTimeout       Span `json:"answerTimeout,omitempty" jsonschema_description:"How long an attendant has for a first word, before the ticket goes to another."`
	IdleTimeout         Span `json:"idleTimeout,omitempty" jsonschema_description:"How long a customer may leave our last message unanswered, before the ticket closes."`
	FirstResponseTarget Span `json:"firstResponseTarget,omitempty"`
	ResolutionTarget    Span `json:"resolutionTarget,omitempty"`

	Tags       []string `json:"tags,omitempty" jsonschema_description:"The tags on offer at closing. With none, any may be written."`
	RequireTag bool     `json:"requireTag,omitempty"`

	LeaveKeywords []string      `json:"leaveKeywords,omitempty" jsonschema_description:"What a waiting customer can write to leave the line."`
	Messages      QueueMessages `json:"messages,omitzero"`
	Survey        *Survey       `json:"survey,omitempty"`
}

// QueueMessages are what a queue says by itself. It says nothing where one is empty.
type QueueMessages struct {
	Position string `json:"position,omitempty" jsonschema_description:"To a waiting customer. {position} is their place in line."`
	Closed   string `json:"closed,omitempty" jsonschema_description:"To a customer who joins outside its hours."`
	Left     string `json:"left,omitempty" jsonschema_description:"To a customer who leaves the line."`
	Idle     string `json:"idle,omitempty" jsonschema_description:"When a ticket closes for silence."`
}

// Survey asks for a mark from 1 to 5 when an attendant closes a ticket.
type Survey struct {
	Question string `json:"question"`
	Thanks   string `json:"thanks,omitempty"`
	Timeout  Span   `json:"timeout,omitempty" jsonschema_description:"How long the flow waits for the answer. By default, 10m."`
}

// Ref implements [Resource].
func (q *Queue) Ref() Ref { return Ref{Kind: KindQueue, Name: q.Name} }

// Has reports whether a user is a member.
func (q *Queue) Has(email string) bool {
	return slices.ContainsFunc(q.Members, func(member string) bool { return strings.EqualFold(member, email) })
}

func (q *Queue) validate() []problem {
	problems := slices.Concat(checkName("name", q.Name), q.AnswerTimeout.check("answerTimeout"), q.IdleTimeout.check("idleTimeout"),
		q.FirstResponseTarget.check("firstResponseTarget"), q.ResolutionTarget.check("resolutionTarget"))
	for i, member := range q.Members {
		if address, err := mail.ParseAddress(member); err != nil || address.Address != member {
			problems = append(problems, problem{[]string{"members", strconv.Itoa(i)}, "must be a user's e-mail address"})
		}
	}
	if !slices.Contains([]string{RuleManual, RuleRoundRobin, RuleLeastBusy}, cmp.Or(q.Rule, RuleLeastBusy)) {
		problems = append(problems, problemf("rule", "must be %s, %s or %s", RuleManual, RuleRoundRobin, RuleLeastBusy))
	}
	if q.Priority < -MaxPriority || q.Priority > MaxPriority {
		problems = append(problems, problemf("priority", "must be from %d to %d", -MaxPriority, MaxPriority))
	}
	for field, texts := range map[string][]string{"tags": q.Tags, "leaveKeywords": q.LeaveKeywords} {
		if slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }) {
			problems = append(problems, problemf(field, "has an empty item"))
		}
	}
	if q.Survey != nil {
		if problems = append(problems, q.Survey.Timeout.check("survey", "timeout")...); strings.TrimSpace(q.Survey.Question) == "" {
			problems = append(problems, problem{[]string{"survey", "question"}, "is required"})
		}
	}
	return problems
}

func (s Span) check(path ...string) []problem {
	if _, err := flow.ParseDuration(string(s)); s != "" && err != nil {
		return []problem{{path, err.Error()}}
	}
	return nil
}

func (q *Queue) references() []reference {
	if q.Hours == "" {
		return nil
	}
	return []reference{{path: []string{"hours"}, to: Ref{Kind: KindHours, Name: q.Hours}}}
}

func (q *Queue) claims() []claim        { return nil }
func (q *Queue) secrets() []secretField { return nil }
func (q *Queue) clone() Resource        { return new(*q) }
