package bench

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
)

const (
	// A run of at least longRun shows its memory over time, in at most shownSamples rows.
	longRun      = time.Minute
	shownSamples = 20
)

// String is the report for a person.
func (r *Report) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

	line("Workload\t%s, %s, seed %d%s", r.Workload, count(r.Customers, "customer", "customers"), r.Seed, r.conditions())
	line("Run on\t%s, %s, %s Redis; %s shared with the load", count(r.Processes, "process", "processes"), r.Database, r.Redis, count(r.Cores, "core", "cores"))
	line("Turns\t%.0f a second: %d in %.1f s", r.TurnsPerSecond, r.Turns, r.Seconds)
	for _, speaker := range []string{audit.Bot, audit.Agent, audit.Desk} {
		if t, spoke := r.ReplyTimes[speaker]; spoke {
			line("Replies, %s\tp50 %.1f ms, p90 %.1f ms, p99 %.1f ms, worst %.1f ms", speaker, t.P50, t.P90, t.P99, t.Max)
		}
	}
	if m := r.Memory; m.PeakBytes > 0 {
		line("Memory\tflowai %s idle, %s at peak; Redis %s at peak", megabytes(m.IdleBytes), megabytes(m.PeakBytes), megabytes(m.RedisPeakBytes))
	} else {
		line("Memory\tRedis %s at peak; flowai's is measured only on Linux", megabytes(m.RedisPeakBytes))
	}
	if r.Seconds >= longRun.Seconds() {
		line("\nTime\tTurns a second\tUnfinished entries\tflowai\tRedis")
		stride, before := (len(r.Samples)+shownSamples-1)/shownSamples, Sample{}
		for i := stride - 1; i >= 0 && i < len(r.Samples); i += stride {
			s := r.Samples[i]
			line("%s\t%d\t%d\t%s\t%s", s.clock(), s.rateSince(before), s.Unfinished, megabytes(s.ResidentBytes), megabytes(s.RedisBytes))
			before = s
		}
	}

	a := r.Audit
	line("\nAudited\t%d messages, %d replies, %d tickets, %d tool effects, %d campaign messages", a.Messages, a.Replies, a.Tickets, a.ToolEffects, a.Offers)
	if a.FlaggedCopies+a.RepeatedCalls+a.Fallbacks+a.Refusals > 0 {
		line("Allowed\t%d flagged second copies, %d tool calls repeated under their key, %d agent fallbacks, %d refusals by Meta",
			a.FlaggedCopies, a.RepeatedCalls, a.Fallbacks, a.Refusals)
	}
	if r.Kept {
		line("Verdict\tnothing was lost, doubled, out of order or stored wrongly")
	} else {
		line("Verdict\tPROMISES WERE BROKEN")
	}
	for _, kind := range audit.Kinds() {
		if a.Broken[kind] > 0 {
			line("  %s\t%d", kind, a.Broken[kind])
		}
		for _, f := range a.Examples {
			if f.Kind == kind {
				line("\t%s", f.Detail)
			}
		}
	}
	_ = w.Flush() // into memory
	return text.String()
}

func (r *Report) conditions() (text string) {
	if r.Rate > 0 {
		text += fmt.Sprintf(", at most %g messages a second", r.Rate)
	}
	if r.MetaDelayMS > 0 {
		text += fmt.Sprintf(", Meta taking %g ms over a send", r.MetaDelayMS)
	}
	return text
}

// Progress is a line on how the run has gone since an earlier sample.
func (s Sample) Progress(before Sample) string {
	text := fmt.Sprintf("%s  %d turns, %d a second, %d waiting; Redis %s", s.clock(), s.Turns, s.rateSince(before), s.Waiting, megabytes(s.RedisBytes))
	if s.ResidentBytes > 0 {
		text += ", flowai " + megabytes(s.ResidentBytes)
	}
	return text
}

func (s Sample) clock() string { return fmt.Sprintf("%d:%02d", s.Seconds/60, s.Seconds%60) }

func (s Sample) rateSince(before Sample) int {
	return (s.Turns - before.Turns) / max(s.Seconds-before.Seconds, 1)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
