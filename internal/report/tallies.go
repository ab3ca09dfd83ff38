package report

import "fmt"

// Quarter is the grain of tallies: a quarter of an hour. Every zone's days begin and end on one.
const Quarter = 15 * 60 * 1000

const quartersInDay = 96

// Quarters are the counts of one day of UTC.
type Quarters [quartersInDay]int64

// DayOf is the day of UTC that holds a time, counted from 1970.
func DayOf(at int64) int64 { return at / (Quarter * quartersInDay) }

// The topics of tallies, with what their names and details are.
const (
	// Messages are by channel and direction.
	Messages = "messages"
	// Conversations are by channel and Resolver.
	Conversations = "conversations"
	// Billed and Free are delivered messages, by channel and Meta's category.
	Billed = "billed"
	Free   = "free"
	// Flows are the visits to any block, by flow.
	Flows = "flows"
)

// Blocks is the topic of what happened in a flow, by block and by Entered, Asked and so on.
func Blocks(flow string) string { return "blocks/" + flow }

// Arrows is the topic of the moves in a flow, by the block left and the block entered.
func Arrows(flow string) string { return "arrows/" + flow }

// Key says what a tally counts, within its topic.
type Key struct{ Name, Detail string }

// Tally names one day's counts.
type Tally struct {
	Topic string
	Day   int64
	Key
}

// Tallies are counts, or changes to them.
type Tallies map[Tally]*Quarters

// Clip cuts a name to what a database will index.
func Clip(name string) string {
	const maxLength = 200
	if len(name) <= maxLength {
		return name
	}
	return fmt.Sprintf("%.*s", maxLength, name)
}

// Add counts n at a time.
func (t Tallies) Add(topic, name, detail string, at, n int64) {
	at = max(at, 0)
	tally := Tally{topic, DayOf(at), Key{Clip(name), Clip(detail)}}
	if t[tally] == nil {
		t[tally] = new(Quarters)
	}
	t[tally][at/Quarter%quartersInDay] += n
}

// Within gives each count that lies in a span, with the start of its quarter.
func (q *Quarters) Within(day int64, span Span, each func(at, n int64)) {
	for i, n := range q {
		if at := (day*quartersInDay + int64(i)) * Quarter; n != 0 && at >= span.From && at < span.To {
			each(at, n)
		}
	}
}
