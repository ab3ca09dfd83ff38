package livemap

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/flowai/flowai/internal/printable"
)

// Print writes the map for a terminal, with its troubles last, where the eye is.
func (m StreamMap) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "STREAM\tGROUP\tROLE\tCONSUMERS\tRATE/S\tLAG\tPENDING\tPARKED\tOLDEST\tSTATE")
	for _, g := range m.Groups {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\t%d\t%d\t%s\t%s\n", strings.TrimPrefix(g.Stream, "stream:"), printable.Line(g.Group),
			cmp.Or(strings.Join(g.Roles, ","), "-"), g.Consumers, g.rateText(), g.lagText(), g.Pending, g.Waiting+g.Gated, g.oldestText(), g.State)
	}
	if len(m.Processes) == 0 {
		fmt.Fprintln(table, "\nNo process is running.")
	} else {
		fmt.Fprintln(table, "\nHOST\tPID\tVERSION\tUP\tROLES")
	}
	for _, p := range m.Processes {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\n", printable.Line(p.Host), p.PID, printable.Line(p.Version),
			age(max(m.At.Sub(p.Since), 0)), printable.Line(strings.Join(p.Roles, ",")))
	}
	fmt.Fprintf(table, "\nTimers: %d. Dead letters: %d.%s\n", m.Timers, m.DeadLetters, m.memoryText())
	for _, trouble := range m.troubles() {
		fmt.Fprintln(table, "!", printable.Line(trouble))
	}
	return table.Flush()
}

func (m StreamMap) troubles() (troubles []string) {
	for _, p := range m.Paused {
		troubles = append(troubles, fmt.Sprintf("%s, for %s: %s", p.Channel, age(max(m.At.Sub(p.Since), 0)), p.Cause))
	}
	for _, g := range m.Groups {
		name, roles := strings.TrimPrefix(g.Stream, "stream:")+"/"+g.Group, strings.Join(g.Roles, " or ")
		switch {
		case g.State == StateOK, g.State == StateStopped:
		case roles == "":
			troubles = append(troubles, name+" is another program's, and keeps entries in Redis: let it catch up, or remove it with XGROUP DESTROY")
		case g.State == StateUnattended:
			troubles = append(troubles, fmt.Sprintf("%s has work and no consumer: start a process with the role %s", name, roles))
		default:
			troubles = append(troubles, fmt.Sprintf("%s is %s behind: see the log of %s, or add a replica", name, age(time.Duration(g.DelayMS)*time.Millisecond), roles))
		}
	}
	return troubles
}

func (m StreamMap) memoryText() string {
	const megabyte = 1e6
	switch {
	case m.Memory == 0:
		return ""
	case m.MaxMemory == 0:
		return fmt.Sprintf(" Redis uses %.1f MB.", float64(m.Memory)/megabyte)
	}
	return fmt.Sprintf(" Redis uses %.1f of %.1f MB.", float64(m.Memory)/megabyte, float64(m.MaxMemory)/megabyte)
}

func (g StreamGroup) rateText() string {
	if g.Rate == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f", *g.Rate)
}

func (g StreamGroup) lagText() string {
	if g.Estimated {
		return fmt.Sprint("~", g.Lag)
	}
	return fmt.Sprint(g.Lag)
}

func (g StreamGroup) oldestText() string {
	if g.Lag+g.Pending == 0 {
		return "-"
	}
	return age(time.Duration(g.OldestMS) * time.Millisecond)
}

func age(d time.Duration) string {
	if d < time.Second {
		return d.Round(time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}
