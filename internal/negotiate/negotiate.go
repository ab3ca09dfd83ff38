// Package negotiate reads what an HTTP client accepts.
package negotiate

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

// Gzip reports whether the answer may be gzipped.
func Gzip(r *http.Request) bool {
	for choice := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if name, weight, _ := strings.Cut(choice, ";q="); name == "gzip" {
			quality, _ := strconv.ParseFloat(cmp.Or(weight, "1"), 64)
			return quality > 0
		}
	}
	return false
}
