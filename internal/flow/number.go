package flow

import (
	"encoding/json"
	"math"
	"strconv"
)

func parseNumber(n json.Number) (any, error) {
	if whole, err := strconv.Atoi(n.String()); err == nil {
		return whole, nil
	}
	number, err := n.Float64()
	if err != nil {
		return nil, errNotFinite
	}
	return canonicalNumber(number)
}

// canonicalNumber makes a whole number an int, as JSON cannot tell 2.0 from 2.
func canonicalNumber(number float64) (any, error) {
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return nil, errNotFinite
	case number == math.Trunc(number) && math.Abs(number) < math.MaxInt:
		return int(number), nil
	}
	return number, nil
}

func formatNumber(number float64) string {
	return strconv.FormatFloat(number, 'f', -1, 64)
}
