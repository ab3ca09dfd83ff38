package report

import "slices"

// Never stands for a duration that has not ended, or does not apply.
const Never = -1

// Ticket is the times and the rating of a ticket of people's.
type Ticket struct {
	Opened                          int64
	Wait, FirstResponse, Resolution int64
	// Responses are those after the first.
	Responses []int64
	// Rating is 0 if there is none.
	Rating   int
	Breached bool
}

// Milestones are the times in a ticket's life. One that has not come is 0.
type Milestones struct {
	OpenReason                         string
	Opened, Assigned, Answered, Closed int64
}

// Remark is a message in a ticket, from its customer or else from a person.
type Remark struct {
	At       int64
	Customer bool
}

// Measure times a ticket, whose remarks are in the order of their chat.
func Measure(m Milestones, remarks []Remark) Ticket {
	since := func(at int64, applies bool) int64 {
		if at == 0 || !applies {
			return Never
		}
		return max(at-m.Opened, 0)
	}
	// Nobody waits for a ticket that begins with a person's own message, or in a person's hands.
	called := m.OpenReason != "outbound" && m.OpenReason != "app_reply"
	t := Ticket{
		Opened: m.Opened, Wait: since(m.Assigned, called && m.OpenReason != "takeover"),
		FirstResponse: since(m.Answered, called), Resolution: since(m.Closed, true),
	}
	// The message that began a ticket from our side may not be among its remarks.
	answered, unanswered := !called, int64(0)
	for _, remark := range remarks {
		switch {
		case !remark.Customer:
			if answered && unanswered != 0 {
				t.Responses = append(t.Responses, max(remark.At-unanswered, 0))
			}
			answered, unanswered = true, 0
		case unanswered == 0:
			unanswered = remark.At
		}
	}
	return t
}

// Spread describes some durations, in seconds.
type Spread struct {
	Count  int     `json:"count" doc:"How many were measured. With none, the others are 0."`
	Mean   float64 `json:"mean"`
	Median float64 `json:"median"`
	P90    float64 `json:"p90" doc:"Nine in ten took this long at most."`
}

// SpreadOf describes durations, and sorts them.
func SpreadOf(durations []int64) Spread {
	n := len(durations)
	if n == 0 {
		return Spread{}
	}
	slices.Sort(durations)
	var sum int64
	for _, duration := range durations {
		sum += duration
	}
	seconds := func(sum int64, of int) float64 { return float64((sum+int64(of)/2)/int64(of)) / 1000 }
	return Spread{Count: n, Mean: seconds(sum, n), Median: seconds(durations[(n-1)/2]+durations[n/2], 2), P90: seconds(durations[(n*9+9)/10-1], 1)}
}

// TopRating is the best of the marks, which start at 1.
const TopRating = 5

// Satisfaction describes some ratings.
type Satisfaction struct {
	Count int            `json:"count"`
	Mean  float64        `json:"mean"`
	Marks [TopRating]int `json:"marks" doc:"How many gave 1, 2, 3, 4 and 5."`
}

// Service describes some tickets.
type Service struct {
	Tickets       int          `json:"tickets"`
	Breached      int          `json:"breached" doc:"Those that passed a target of their queue."`
	Wait          Spread       `json:"wait" doc:"From opening until it was first given to somebody."`
	FirstResponse Spread       `json:"firstResponse" doc:"From opening until a person's first message."`
	Responses     Spread       `json:"responses" doc:"After that, from a customer's first unanswered message until a person's next."`
	Resolution    Spread       `json:"resolution" doc:"From opening until closing."`
	Satisfaction  Satisfaction `json:"satisfaction"`
}

// Summarize describes tickets.
func Summarize(tickets []*Ticket) Service {
	s := Service{Tickets: len(tickets)}
	durations := make([]int64, 0, len(tickets))
	spread := func(of func(*Ticket) int64) Spread {
		durations = durations[:0]
		for _, t := range tickets {
			if duration := of(t); duration != Never {
				durations = append(durations, duration)
			}
		}
		return SpreadOf(durations)
	}
	s.Wait = spread(func(t *Ticket) int64 { return t.Wait })
	s.FirstResponse = spread(func(t *Ticket) int64 { return t.FirstResponse })
	s.Resolution = spread(func(t *Ticket) int64 { return t.Resolution })
	responses, stars := durations[:0], 0
	for _, t := range tickets {
		responses = append(responses, t.Responses...)
		if t.Breached {
			s.Breached++
		}
		if t.Rating >= 1 && t.Rating <= TopRating {
			s.Satisfaction.Marks[t.Rating-1]++
			s.Satisfaction.Count++
			stars += t.Rating
		}
	}
	s.Responses, s.Satisfaction.Mean = SpreadOf(responses), float64(stars)/float64(max(s.Satisfaction.Count, 1))
	return s
}
