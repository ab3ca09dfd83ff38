package doctor

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Level says how bad a finding is.
type Level string

// The levels.
const (
	OK Level = "ok"
	// Skipped is a check that could not be made.
	Skipped Level = "skipped"
	// Warning is a risk.
	Warning Level = "warning"
	// Failure means that messages are not handled, or that a guarantee does not hold.
	Failure Level = "failure"
)

// Finding is one thing that a check saw. A warning or a failure has a remedy.
type Finding struct {
	Check   string `json:"check"`
	Level   Level  `json:"level"`
	Summary string `json:"summary"`
	Remedy  string `json:"remedy,omitempty"`
}

// Report is all findings, in the order of the checks.
type Report []Finding

func say(level Level, format string, args ...any) Report {
	return Report{{Level: level, Summary: fmt.Sprintf(format, args...)}}
}

// remedy completes what say began.
func (r Report) remedy(format string, args ...any) Report {
	r[0].Remedy = fmt.Sprintf(format, args...)
	return r
}

// orElse is for a check that reports only what is wrong.
func (r Report) orElse(format string, args ...any) Report {
	if len(r) == 0 {
		return say(OK, format, args...)
	}
	return r
}

func unanswered(err error) Report { return say(Skipped, "could not be checked: %v", err) }

// OfSettings reports settings that cannot be loaded, without which nothing else can be checked.
func OfSettings(err error) (report Report) {
	for problem := range strings.Lines(err.Error()) {
		report = append(report, Finding{"settings", Failure, oneLine(problem), "Mend the setting. No other check was made."})
	}
	return report
}

// Count counts the findings of a level.
func (r Report) Count(level Level) int {
	return len(slices.DeleteFunc(slices.Clone(r), func(f Finding) bool { return f.Level != level }))
}

// Print writes the report for a person.
func (r Report) Print(w io.Writer) error {
	var text strings.Builder
	for _, f := range r {
		level := string(f.Level)
		if f.Level == Warning || f.Level == Failure {
			level = strings.ToUpper(level)
		}
		fmt.Fprintf(&text, "%-8s %-17s %s\n", level, f.Check, f.Summary)
		if f.Remedy != "" {
			fmt.Fprintf(&text, "%26s → %s\n", "", f.Remedy)
		}
	}
	fmt.Fprintf(&text, "\nFailures: %d. Warnings: %d. Skipped: %d.\n", r.Count(Failure), r.Count(Warning), r.Count(Skipped))
	_, err := io.WriteString(w, text.String())
	return err
}

// oneLine keeps what another system wrote from steering a terminal, or posing as a finding.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func size(bytes int64) string {
	if bytes >= 1<<30 {
		return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
