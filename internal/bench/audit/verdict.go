package audit

import (
	"fmt"
	"time"
)

// Kind is a way in which a promise can be broken.
type Kind string

// The kinds of [Finding].
const (
	NotAccepted    Kind = "never accepted"
	Lost           Kind = "lost"
	Doubled        Kind = "doubled"
	OutOfOrder     Kind = "out of order"
	Miscounted     Kind = "miscounted"
	Misrouted      Kind = "misrouted"
	BlindResend    Kind = "resent blindly"
	Unstored       Kind = "not stored"
	StoredWrongly  Kind = "stored wrongly"
	WrongStatus    Kind = "wrong status"
	WrongTickets   Kind = "wrong tickets"
	WrongEffects   Kind = "wrong tool effects"
	DeadLetter     Kind = "dead letters"
	UnfinishedWork Kind = "unfinished work"
)

// Kinds lists them all, in the order of a report.
func Kinds() []Kind {
	return []Kind{
		NotAccepted, Lost, Doubled, OutOfOrder, Miscounted, Misrouted, BlindResend, Unstored, StoredWrongly, WrongStatus,
		WrongTickets, WrongEffects, DeadLetter, UnfinishedWork,
	}
}

// Finding is one broken promise.
type Finding struct {
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
	// At is when the message that it concerns was said or heard, if there is one.
	At time.Time `json:"at,omitzero"`
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s", f.Kind, f.Detail) }

// maxExamples is how many findings of one kind a verdict keeps.
const maxExamples = 3

// Verdict adds up the checks of any number of conversations, in bounded memory.
type Verdict struct {
	Messages    int `json:"messages"`
	Replies     int `json:"replies"`
	Tickets     int `json:"tickets"`
	ToolEffects int `json:"toolEffects"`
	Offers      int `json:"campaignMessages"`

	// These break no promise. FlaggedCopies are the second copies that a send in
	// doubt allows, and RepeatedCalls those that a crash allows, under the same Idempotency-Key.
	FlaggedCopies int `json:"flaggedCopies"`
	RepeatedCalls int `json:"repeatedCalls"`
	Fallbacks     int `json:"agentFallbacks"`
	Refusals      int `json:"refusedByMeta"`

	Broken   map[Kind]int `json:"broken"`
	Examples []Finding    `json:"examples,omitempty"`
	// Latest is the greatest At of all findings.
	Latest time.Time `json:"-"`
}

// Kept reports whether nothing was found.
func (v *Verdict) Kept() bool { return len(v.Broken) == 0 }

// Add notes a finding.
func (v *Verdict) Add(f Finding) {
	if v.Broken == nil {
		v.Broken = map[Kind]int{}
	}
	if v.Broken[f.Kind]++; v.Broken[f.Kind] <= maxExamples {
		v.Examples = append(v.Examples, f)
	}
	if f.At.After(v.Latest) {
		v.Latest = f.At
	}
}

// Check audits a conversation that has come to rest. resendAfter is how long a send in doubt must wait.
func (v *Verdict) Check(c Conversation, resendAfter time.Duration) {
	k := check{Conversation: c, verdict: v}
	k.gatherMessages()
	k.gatherReplies()
	k.checkTranscript()
	k.checkRows()
	k.checkCopies(resendAfter)
	k.checkTickets()
	k.checkCalls()
	k.checkCampaign()
}

// A check is the audit of one conversation.
type check struct {
	Conversation
	verdict *Verdict

	// messages are in the order said, so the one labelled n is at n-1.
	messages []*message
	// replies are in the order in which the customer first had each.
	replies []*reply
	// visits counts, by speaker, the times that the conversation left the flow.
	visits map[string]int
}

func (k *check) found(kind Kind, at time.Time, format string, args ...any) {
	k.verdict.Add(Finding{kind, fmt.Sprintf("customer %d on %s: ", k.Customer, k.Channel) + fmt.Sprintf(format, args...), at})
}
