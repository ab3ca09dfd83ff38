package replay

import (
	"cmp"
	"slices"
	"time"
)

// Reason is why a conversation cannot be followed to its end.
type Reason string

// The reasons, which [Reason.Explain] puts in words.
const (
	Sensitive      Reason = "sensitive"
	Erased         Reason = "erased"
	Pruned         Reason = "pruned"
	CutAnswer      Reason = "cutAnswer"
	NewCall        Reason = "newCall"
	UnknownProfile Reason = "unknownProfile"
	UnknownQueue   Reason = "unknownQueue"
	UnknownSilence Reason = "unknownSilence"
	Outdated       Reason = "outdated"
	SlowScript     Reason = "slowScript"
	Irreproducible Reason = "irreproducible"
	TooLong        Reason = "tooLong"
)

// Report is how the conversations would go. Each is counted once.
type Report struct {
	Replayed  int `json:"replayed"`
	Same      int `json:"same"`
	Different int `json:"different"`
	Unknown   int `json:"unknown" doc:"Those that cannot be replayed faithfully to their end, and did not differ before that."`
	// The largest come first.
	Differences []Spot `json:"differences"`
	Unknowns    []Spot `json:"unknowns"`
}

// Place is where conversations differ, or why they cannot be followed.
type Place struct {
	Flow   string `json:"flow,omitempty"`
	Block  string `json:"block,omitempty"`
	Reason Reason `json:"reason,omitempty" enum:"sensitive,erased,pruned,cutAnswer,newCall,unknownProfile,unknownQueue,unknownSilence,outdated,slowScript,irreproducible,tooLong"`
	Tool   string `json:"tool,omitempty" doc:"The one that the reason is about."`
}

// Spot is the conversations that have a place in common, newest first.
type Spot struct {
	Place
	Conversations []Case `json:"conversations"`
}

// Case is a conversation, at the turn where it differs or is lost.
type Case struct {
	ID          string    `json:"id"`
	ChatID      string    `json:"chatId"`
	ContactName string    `json:"contactName,omitempty"`
	ChannelType string    `json:"channelType"`
	MessageID   string    `json:"messageId,omitempty" doc:"The customer's last message up to that turn."`
	Turn        int       `json:"turn" doc:"From 1."`
	At          time.Time `json:"at"`
	Older       bool      `json:"older,omitempty" doc:"It ran on a version before the published one."`
	// The rest is only for one that differs.
	Cue    *Cue   `json:"cue,omitempty"`
	Before []Deed `json:"before,omitempty" doc:"What the published flows do in that turn."`
	Now    []Deed `json:"now,omitempty" doc:"What the drafts do."`
	Went   string `json:"went,omitempty" doc:"The block that came next before, if the way out has changed."`
	Goes   string `json:"goes,omitempty" doc:"The one that comes next now."`
}

// Cue is what began a turn.
type Cue struct {
	Kind string `json:"kind" enum:"message,timer,event,return,jump,set"`
	Text string `json:"text,omitempty" doc:"The message's text or else its type, the event's key, the outcome, or the block."`
}

// A verdict is on a conversation that does not go the same way to its end. It differs if there is no Reason.
type verdict struct {
	Place
	Case
}

func summarize(verdicts []*verdict) Report {
	report := Report{Replayed: len(verdicts), Differences: []Spot{}, Unknowns: []Spot{}}
	index := map[Place]int{}
	for _, v := range verdicts {
		if v == nil {
			report.Same++
			continue
		}
		spots, count := &report.Differences, &report.Different
		if v.Reason != "" {
			spots, count = &report.Unknowns, &report.Unknown
		}
		i, seen := index[v.Place]
		if *count++; !seen {
			i, *spots = len(*spots), append(*spots, Spot{Place: v.Place})
			index[v.Place] = i
		}
		(*spots)[i].Conversations = append((*spots)[i].Conversations, v.Case)
	}
	largest := func(a, b Spot) int { return cmp.Compare(len(b.Conversations), len(a.Conversations)) }
	slices.SortStableFunc(report.Differences, largest)
	slices.SortStableFunc(report.Unknowns, largest)
	return report
}
