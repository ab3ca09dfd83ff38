package telemetry

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"

	"go.opentelemetry.io/otel/trace"
)

// sampling is decided once, where a trace starts, and by chance. The SDK's
// samplers go by the trace id, and a caller could pick one that always passes.
type sampling struct {
	// ratio is the share of new traces that is recorded.
	ratio float64
	// absolute, with a ratio of 0 or 1, overrules what another process decided.
	absolute bool
}

func readSampling(getenv func(string) string) (sampling, error) {
	name, parentBased := strings.CutPrefix(strings.ToLower(cmp.Or(getenv("OTEL_TRACES_SAMPLER"), "parentbased_always_on")), "parentbased_")
	switch name {
	case "always_on":
		return sampling{ratio: 1, absolute: !parentBased}, nil
	case "always_off":
		return sampling{absolute: !parentBased}, nil
	case "traceidratio":
		if ratio, err := strconv.ParseFloat(cmp.Or(getenv("OTEL_TRACES_SAMPLER_ARG"), "1"), 64); err == nil && ratio >= 0 && ratio <= 1 {
			return sampling{ratio: ratio}, nil
		}
		return sampling{}, errors.New("OTEL_TRACES_SAMPLER_ARG: write a share from 0 to 1, such as 0.05")
	}
	return sampling{}, errors.New("OTEL_TRACES_SAMPLER: use always_on, always_off or traceidratio, with or without parentbased_ before it")
}

// draw decides on a new trace.
func (s sampling) draw() bool { return rand.Float64() < s.ratio }

// follows decides on work that another part of flowai has passed on.
func (s sampling) follows(parent trace.SpanContext) bool {
	if s.absolute || !parent.IsValid() {
		return s.draw()
	}
	return parent.IsSampled()
}
