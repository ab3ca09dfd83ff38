package bench

import (
	"runtime"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
)

// Report is what a run came to.
type Report struct {
	Workload    string  `json:"workload"`
	Customers   int     `json:"customers"`
	Rate        float64 `json:"rate,omitempty"`
	MetaDelayMS float64 `json:"metaDelayMs"`
	Seed        uint64  `json:"seed"`
	Processes   int     `json:"processes"`
	Database    string  `json:"database"`
	Redis       string  `json:"redis"`
	Cores       int     `json:"cores"`

	// Seconds runs from the first message until all is stored, with its last status.
	Seconds        float64 `json:"seconds"`
	Turns          int     `json:"turns"`
	TurnsPerSecond float64 `json:"turnsPerSecond"`
	// ReplyTimes is by who answered: bot, agent or desk.
	ReplyTimes map[string]ReplyTimes `json:"replyTimes"`
	Memory     Memory                `json:"memory"`
	Samples    []Sample              `json:"samples"`

	// Kept says that the audit found no promise broken.
	Kept  bool          `json:"kept"`
	Audit audit.Verdict `json:"audit"`
}

// ReplyTimes run from the start of a message's webhook until its answer reaches the customer.
type ReplyTimes struct {
	Count int     `json:"count"`
	P50   float64 `json:"p50Ms"`
	P90   float64 `json:"p90Ms"`
	P99   float64 `json:"p99Ms"`
	Max   float64 `json:"maxMs"`
}

// Memory is flowai's resident memory, summed over its processes and known only on Linux, and Redis's used_memory.
type Memory struct {
	IdleBytes      int64 `json:"idleBytes"`
	PeakBytes      int64 `json:"peakBytes"`
	RedisPeakBytes int64 `json:"redisPeakBytes"`
}

func (r *Rig) newReport() *Report {
	o, idle := r.opts, r.sample(r.ctx, time.Now())
	report := &Report{
		Workload: o.Workload, Customers: o.Customers, Rate: o.Rate, MetaDelayMS: milliseconds(o.MetaDelay), Seed: o.Seed,
		Processes: len(o.Roles), Database: "SQLite", Redis: "embedded", Cores: runtime.NumCPU(), ReplyTimes: map[string]ReplyTimes{},
		Memory: Memory{IdleBytes: idle.ResidentBytes, RedisPeakBytes: idle.RedisBytes}, Audit: audit.Verdict{Broken: map[audit.Kind]int{}},
	}
	if o.DatabaseURL != "" {
		report.Database = "PostgreSQL"
	}
	if o.RedisURL != "" {
		report.Redis = "external"
	}
	return report
}

func (r *Rig) measure(report *Report, elapsed time.Duration) {
	report.Seconds, report.Turns = elapsed.Seconds(), r.Day.Turns()
	report.TurnsPerSecond = float64(report.Turns) / report.Seconds
	for speaker, times := range r.Day.ReplyTimes() {
		if at := func(q float64) float64 { return milliseconds(times.Quantile(q)) }; times.Count() > 0 {
			report.ReplyTimes[speaker] = ReplyTimes{times.Count(), at(0.5), at(0.9), at(0.99), at(1)}
		}
	}
	var peaks int64
	for _, p := range r.Fleet.Processes {
		_, peak := p.Memory()
		peaks += peak
	}
	// Only the samples know of a process that has ended.
	report.Memory.PeakBytes = max(report.Memory.PeakBytes, peaks)
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
