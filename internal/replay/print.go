package replay

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Explain completes the sentence "They cannot be replayed, as …".
func (r Reason) Explain() string {
	return map[Reason]string{
		Sensitive:      "they held a sensitive value, which was masked",
		Erased:         "a message was deleted",
		Pruned:         "the record of a turn is gone, or not yet stored",
		CutAnswer:      "a tool's answer was too long to keep",
		NewCall:        "the draft makes a call that was never recorded",
		UnknownProfile: "the draft reads the contact's fields or tags where they were not recorded",
		UnknownQueue:   "the draft asks about a queue where that was not recorded",
		UnknownSilence: "a changed timer falls where somebody else may have had the customer",
		Outdated:       "they ran on an older version, and the published one already goes another way",
		SlowScript:     "a script ran out of time",
		Irreproducible: "their own version no longer does what it did, as when opening hours have changed",
		TooLong:        fmt.Sprintf("they have more than %d turns", maxTurns),
	}[r]
}

// shown is how many conversations of one place are printed.
const shown = 3

// Print writes the report for a person. link gives a conversation's address.
func (r Report) Print(w io.Writer, link func(Case) string) {
	for _, spot := range r.Differences {
		fmt.Fprintf(w, "DIFFERENT  %d at %s/%s\n", len(spot.Conversations), spot.Flow, spot.Block)
		spot.each(w, link, func(c Case) {
			printLine(w, ">", strings.TrimPrefix(c.Cue.Kind+" "+c.Cue.Text, "message "))
			for _, d := range c.Before {
				printLine(w, "-", d.String())
			}
			for _, d := range c.Now {
				printLine(w, "+", d.String())
			}
		})
	}
	for _, spot := range r.Unknowns {
		where := ""
		if spot.Block != "" {
			where = fmt.Sprintf(" at %s/%s", spot.Flow, spot.Block)
		}
		fmt.Fprintf(w, "UNKNOWN    %d%s: %s\n", len(spot.Conversations), where, strings.TrimSuffix(spot.Reason.Explain()+": "+spot.Tool, ": "))
		spot.each(w, link, func(Case) {})
	}
}

func (s Spot) each(w io.Writer, link func(Case) string, detail func(Case)) {
	for _, c := range s.Conversations[:min(shown, len(s.Conversations))] {
		fmt.Fprintf(w, "  turn %d, %s, %s\n", c.Turn, c.At.Format(time.RFC3339), link(c))
		detail(c)
	}
	if more := len(s.Conversations) - shown; more > 0 {
		fmt.Fprintf(w, "  and %d more\n", more)
	}
	fmt.Fprintln(w)
}

// printLine quotes what a customer may have written, which must not steer a terminal.
func printLine(w io.Writer, sign, text string) {
	quoted := fmt.Sprintf("%q", strings.TrimSpace(text))
	fmt.Fprintf(w, "    %s %s\n", sign, strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`))
}

func (d Deed) String() string {
	if d.Kind == deedSay {
		return d.Text
	}
	return "(" + strings.TrimSpace(d.Kind+" "+d.Text) + ")"
}
