// Package gauges shows Prometheus the state of the whole installation. It asks
// Redis and the database at each scrape, and does nothing in between.
package gauges

import (
	"context"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/store"
)

const (
	// patience, for each of the two stores, keeps a scrape within Prometheus's default of 10 s.
	patience  = 3 * time.Second
	maxAlerts = 1000
)

// Bus measures the streams.
type Bus interface {
	Stats(ctx context.Context) (choreo.Stats, error)
}

// Store holds what waits for a person.
type Store interface {
	TallyDeadLetters(ctx context.Context, f store.DeadLetterFilter) ([]store.DeadLetterTally, error)
	Alerts(ctx context.Context, q store.AlertQuery) ([]store.Alert, error)
}

// Collector is a [prometheus.Collector]. Every process gives the same figures, so that they outlive any one.
type Collector struct {
	Bus      Bus
	Store    Store
	Channels func() []*resource.Channel
}

// Describe describes nothing, since what there is depends on which stores answer.
func (Collector) Describe(chan<- *prometheus.Desc) {}

// Collect leaves out the figures of a store that does not answer, and says so.
func (c Collector) Collect(out chan<- prometheus.Metric) {
	up := sink(out).gauge("flowai_store_up", "Whether the store answered this process during the scrape.", "store")
	for name, collect := range map[string]func(context.Context, sink) error{"redis": c.streams, "database": c.troubles} {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		up(figure(collect(ctx, out) == nil), name)
		cancel()
	}
}

func (c Collector) streams(ctx context.Context, out sink) error {
	stats, err := c.Bus.Stats(ctx)
	if err != nil {
		return err
	}
	ofGroup := func(name, help string, read func(choreo.GroupStats) float64) {
		set := out.gauge(name, help, "stream", "group")
		for _, g := range stats.Groups {
			if !g.Foreign { // other programs could add any number
				set(read(g), g.Stream, g.Name)
			}
		}
	}
	ofGroup("flowai_group_lag", "Entries that the group has not read.", func(g choreo.GroupStats) float64 { return float64(g.Unread) })
	ofGroup("flowai_group_pending", "Entries that the group has read and not finished.", func(g choreo.GroupStats) float64 { return float64(g.Pending) })
	ofGroup("flowai_group_oldest_pending_seconds", "Age of the group's oldest unfinished entry, which may be waiting on purpose.",
		func(g choreo.GroupStats) float64 { return g.Oldest.Seconds() })
	ofGroup("flowai_group_delay_seconds", "Longest wait among the group's entries that could run now.", func(g choreo.GroupStats) float64 { return g.Delay.Seconds() })
	ofGroup("flowai_group_consumers", "Processes that consume the group.", func(g choreo.GroupStats) float64 { return float64(g.Consumers) })
	out.gauge("flowai_timers", "Timers that have yet to fire.")(float64(stats.Timers))
	out.gauge("flowai_redis_memory_bytes", "Memory that Redis uses.")(float64(stats.Memory))
	out.gauge("flowai_redis_max_memory_bytes", "Redis's limit on memory, or 0 if it has none.")(float64(stats.MaxMemory))
	return nil
}

func (c Collector) troubles(ctx context.Context, out sink) error {
	tallies, err := c.Store.TallyDeadLetters(ctx, store.DeadLetterFilter{Replayed: new(false)})
	if err != nil {
		return err
	}
	alerts, err := c.Store.Alerts(ctx, store.AlertQuery{Resolved: new(false), Limit: maxAlerts})
	if err != nil {
		return err
	}
	deadLetters(out, tallies)
	c.alerts(out, alerts)
	return nil
}

func deadLetters(out sink, tallies []store.DeadLetterTally) {
	// A letter of no group is a part of a webhook that could not be used.
	letters := map[[2]string]int64{{}: 0}
	for _, g := range topology.Groups() {
		letters[[2]string{g.Stream, g.Name}] = 0
	}
	for _, tally := range tallies {
		from := [2]string{tally.Stream, tally.ConsumerGroup}
		if _, known := letters[from]; !known {
			from = [2]string{}
		}
		letters[from] += tally.Letters
	}
	set := out.gauge("flowai_dead_letters", "Dead letters that have been neither replayed nor discarded.", "stream", "group")
	for from, n := range letters {
		set(float64(n), from[:]...)
	}
}

func (c Collector) alerts(out sink, alerts []store.Alert) {
	keys, kinds := map[string]bool{}, map[string]int{}
	for _, alert := range alerts {
		kind := alert.Key
		if end := strings.IndexAny(kind, "/:"); end >= 0 {
			kind = kind[:end]
		}
		keys[alert.Key] = true
		kinds[kind]++
	}
	open := out.gauge("flowai_open_alerts", "Open alerts of flowai's own, by the first word of their key.", "kind")
	for kind, n := range kinds {
		open(float64(n), kind)
	}
	paused := out.gauge("flowai_channel_paused", "Whether the channel's messages wait until a person mends something.", "channel")
	for _, channel := range c.Channels() {
		paused(figure(keys["paused/"+channel.Name]), channel.Name)
	}
}

type sink chan<- prometheus.Metric

// gauge returns a function that gives one of its series.
func (s sink) gauge(name, help string, labels ...string) func(value float64, labelValues ...string) {
	desc := prometheus.NewDesc(name, help, labels, nil)
	return func(value float64, labelValues ...string) {
		s <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labelValues...)
	}
}

func figure(truth bool) float64 {
	if truth {
		return 1
	}
	return 0
}
