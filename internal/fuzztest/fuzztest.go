// Package fuzztest is what the fuzz targets share. Go's fuzzer itself fails an
// input that panics, or that takes more than ten seconds.
package fuzztest

import (
	"bytes"
	"encoding/json"
	"maps"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// Bounded runs work, and fails if it allocates more than mebibytes, plus 2 KiB
// for each byte of input. Garbage counts, so this catches wasted time too.
func Bounded(t *testing.T, mebibytes, inputBytes int, work func()) {
	t.Helper()
	before := allocated()
	work()
	if used, limit := allocated()-before, uint64(mebibytes<<20+inputBytes<<11); used > limit {
		t.Fatalf("%d bytes of input took %d MiB, and may take %d", inputBytes, used>>20, limit>>20)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Storable fails for a text that PostgreSQL would refuse.
func Storable(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !IsText(text) {
			t.Fatalf("%q cannot be stored as text", text)
		}
	}
}

// IsText reports whether text is UTF-8 without NUL.
func IsText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// Edit replaces one value of a JSON document, which changes of single bytes
// seldom manage. The new value is JSON or else text, in which ^ stands for the
// old text. An empty value, or a document that is not JSON, changes nothing.
func Edit(document []byte, place uint16, value string) []byte {
	if value == "" || !json.Valid(document) {
		return document
	}
	var root any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	_ = decoder.Decode(&root) // it is valid
	all := slots(root, func(v any) { root = v })
	chosen := all[int(place)%len(all)]
	if old, _ := chosen.value.(string); json.Valid([]byte(value)) {
		chosen.set(json.RawMessage(value))
	} else {
		chosen.set(strings.Replace(value, "^", old, 2))
	}
	edited, err := json.Marshal(root)
	if err != nil { // the two together nest too deeply
		return document
	}
	return edited
}

type slot struct {
	value any
	set   func(any)
}

func slots(value any, set func(any)) []slot {
	all := []slot{{value, set}}
	switch v := value.(type) {
	case []any:
		for i := range v {
			all = append(all, slots(v[i], func(to any) { v[i] = to })...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(all, slots(v[key], func(to any) { v[key] = to })...)
		}
	}
	return all
}

// AddEdits seeds a target that takes [Edit]'s arguments: each document as it
// is, and each of some odd values in one of them.
func AddEdits(f *testing.F, documents ...string) {
	for _, document := range documents {
		f.Add([]byte(document), uint16(0), "")
	}
	for i, value := range []string{"null", "-1e99", "true", "[]", "[{}]", `{"a":""}`, `""`, `"\u0000\ud800"`, "^ {{^}} ${a}\n'"} {
		f.Add([]byte(documents[i%len(documents)]), uint16(7*i+5), value)
	}
}
