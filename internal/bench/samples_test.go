package bench

import "testing"

func TestASeriesStaysSmallAndEvenlySpaced(t *testing.T) {
	s := series{stride: 1}
	const day = 24 * 60 * 60
	for second := range day {
		s.add(Sample{Seconds: second + 1})
	}
	if n := len(s.samples); n < maxSamples/2 || n > maxSamples || day-s.samples[n-1].Seconds >= s.stride {
		t.Fatalf("%d samples reach %d s", n, s.samples[n-1].Seconds)
	}
	for i, sample := range s.samples {
		if sample.Seconds != (i+1)*s.stride {
			t.Fatalf("sample %d is at %d s, with a stride of %d", i, sample.Seconds, s.stride)
		}
	}
}
