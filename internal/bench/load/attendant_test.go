package load

import (
	"slices"
	"testing"
)

func TestTheAttendantAnswersNothingTooEarly(t *testing.T) {
	for name, c := range map[string]struct {
		latest  storedMessage
		preview string
		want    []int
	}{
		"numbered":                    {storedMessage{5, "in", "c1m4 ask"}, "c1m3 ask", []int{3, 4}},
		"not numbered":                {storedMessage{0, "in", "c1m4 ask"}, "c1m3 ask", []int{3}},
		"on the ticket":               {storedMessage{0, "in", "c1m4 ask"}, "c1m4 ask", []int{3, 4}},
		"a goodbye":                   {storedMessage{5, "in", "c1m4 bye"}, "c1m4 bye", []int{3, 4}},
		"a goodbye not on the ticket": {storedMessage{5, "in", "c1m4 bye"}, "c1m3 ask", []int{3}},
	} {
		desk := deskCase{answered: 2}
		desk.seen.Preview.Text = c.preview
		lines, all := desk.answerable([]storedMessage{c.latest, {4, "in", "c1m3 ask"}, {3, "out", "desk c1m2"}, {2, "in", "c1m2 desk"}, {1, "in", "c1m1 ask"}})
		var got []int
		for _, line := range lines {
			got = append(got, line.Label().N)
		}
		if !slices.Equal(got, c.want) || all != (len(c.want) == 2) {
			t.Errorf("%s: it answers %v, want %v; all: %v", name, got, c.want, all)
		}
	}
}
