package flow

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

var errDuration = errors.New("a duration is written like 30s, 5m, 1h30m or 2d")

// parseSpan keeps days apart, because on a calendar they are not all as long.
func parseSpan(text string) (days int, rest time.Duration, err error) {
	text, negative := strings.CutPrefix(text, "-")
	if text == "" || strings.ContainsAny(text, "+-") {
		return 0, 0, errDuration
	}
	if count, after, found := strings.Cut(text, "d"); found {
		whole, err := strconv.ParseUint(count, 10, 16)
		if err != nil {
			return 0, 0, errDuration
		}
		days, text = int(whole), after
	}
	if text != "" {
		if rest, err = time.ParseDuration(text); err != nil {
			return 0, 0, errDuration
		}
	}
	if negative {
		return -days, -rest, nil
	}
	return days, rest, nil
}

// ParseDuration reads a duration as flows write it, such as 30s, 1h30m or 2d.
func ParseDuration(text string) (time.Duration, error) {
	days, rest, err := parseSpan(text)
	if err != nil {
		return 0, err
	}
	total := time.Duration(days)*day + rest
	if total < time.Millisecond || rest > MaxDuration || total > MaxDuration {
		return 0, fmt.Errorf("a duration is more than zero and at most %dd", MaxDuration/day)
	}
	return total, nil
}

// duration gives zero for a field left out.
func (c *compiler) duration(at path, text string) time.Duration {
	if text == "" {
		return 0
	}
	d, err := ParseDuration(text)
	if err != nil {
		c.reportf(at, "%v", err)
	}
	return d
}
