package tool

import (
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	mask = "***"
	// MaxRecordBytes is how much of a URL or a body a Record shows.
	MaxRecordBytes = 4 << 10
	// escapeDepth is how many escapings deep a value is found: a URL inside JSON is two.
	escapeDepth = 2
	// maxGrowth bounds how many bytes one becomes at that depth.
	maxGrowth = 36
)

// masker lists values to hide. It unescapes the text rather than escape the
// values, as every server has its own idea of which characters need escaping.
type masker []string

func (m masker) with(values ...string) masker {
	m = slices.Clip(m)
	for _, value := range values {
		if value != "" {
			m = append(m, plusAsSpace(value))
		}
	}
	return m
}

// plusAsSpace makes the two alike, as a query writes one for the other.
func plusAsSpace(text string) string { return strings.ReplaceAll(text, "+", " ") }

func (m masker) hide(text string) string { return m.hideUpTo(text, len(text)) }

// excerpt gives the masked start of a text, in a form that any database takes.
func (m masker) excerpt(text string) string {
	shown := m.hideUpTo(text, min(len(text), MaxRecordBytes))
	if len(text) > MaxRecordBytes {
		shown += "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(shown, "\x00", "\ufffd"), "\ufffd")
}

// hideUpTo masks text[:end], also where a value only starts in it.
func (m masker) hideUpTo(text string, end int) string {
	if len(m) == 0 {
		return text[:end]
	}
	longest := len(slices.MaxFunc(m, func(a, b string) int { return len(a) - len(b) }))
	text = text[:min(len(text), end+longest*maxGrowth)]
	hidden := make([]bool, len(text))
	m.mark(view{text: text}, hidden, escapeDepth)
	var out strings.Builder
	for i := range end {
		if !hidden[i] {
			out.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(mask)
		}
	}
	return out.String()
}

func (m masker) mark(v view, hidden []bool, depth int) {
	text := plusAsSpace(v.text)
	for _, value := range m {
		for from := 0; ; {
			at := strings.Index(text[from:], value)
			if at < 0 {
				break
			}
			start := from + at
			from = start + len(value)
			for i := v.source(start); i < v.source(from); i++ {
				hidden[i] = true
			}
		}
	}
	if depth == 0 {
		return
	}
	for _, e := range escapings {
		if plainer, changed := v.unescape(e); changed {
			m.mark(plainer, hidden, depth-1)
		}
	}
}

// escaping finds and reads one kind of escape sequence.
type escaping struct {
	sequence *regexp.Regexp
	read     func(string) string
}

var escapings = []escaping{
	{regexp.MustCompile(`%[[:xdigit:]]{2}`), func(s string) string {
		text, _ := url.PathUnescape(s) // the pattern admits only what is valid
		return text
	}},
	{regexp.MustCompile(`\\(?:u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|u[[:xdigit:]]{4}|["\\/bfnrt])`), func(s string) (text string) {
		_ = json.Unmarshal([]byte(`"`+s+`"`), &text) // likewise
		return text
	}},
	{regexp.MustCompile(`&#?\w{1,8};`), html.UnescapeString},
}

// view is a text with some escapes read.
type view struct {
	text string
	// offsets gives, for each byte and for the end, its place in the original.
	// It is nil in the original.
	offsets []int
}

func (v view) source(i int) int {
	if v.offsets == nil {
		return i
	}
	return v.offsets[i]
}

func (v view) unescape(e escaping) (view, bool) {
	matches := e.sequence.FindAllStringIndex(v.text, -1)
	if matches == nil {
		return v, false
	}
	var text []byte
	var offsets []int
	done := 0
	copyUpTo := func(end int) {
		for ; done < end; done++ {
			text, offsets = append(text, v.text[done]), append(offsets, v.source(done))
		}
	}
	for _, match := range matches {
		copyUpTo(match[0])
		for _, b := range []byte(e.read(v.text[match[0]:match[1]])) {
			text, offsets = append(text, b), append(offsets, v.source(done))
		}
		done = match[1]
	}
	copyUpTo(len(v.text))
	return view{string(text), append(offsets, v.source(done))}, true
}
