package tool

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// address is a URL taken apart, so that each value is escaped for its part.
type address struct {
	origin   string // scheme and host, with no placeholder
	segments []template
	query    template
}

func (c *compiler) address(written string) address {
	at := path{"url"}
	rest, query, _ := strings.Cut(written, "?")
	scheme, rest, _ := strings.Cut(rest, "://")
	host, route, hasRoute := strings.Cut(rest, "/")
	a := address{origin: scheme + "://" + host}
	switch {
	case strings.Contains(a.origin, "{{"):
		c.reportf(at, "the scheme and host must be written out: placeholders may stand only in the path and the query")
		return a
	case !c.checkURL(at, placeholder.ReplaceAllString(written, "x")):
		return a
	}
	a.query = c.template(at, query)
	if !hasRoute {
		return a
	}
	for text := range strings.SplitSeq(route, "/") {
		segment := c.template(at, text)
		for i, p := range segment {
			if declared, is := c.parameters[p.name]; is && !declared.required && declared.fallback == nil {
				c.reportf(at, "the parameter %q is in the path, so it must be required or have a default", p.name)
			}
			// One unescaped accent would make net/url escape the whole path
			// afresh, and turn a value's %2F back into a slash.
			segment[i].text = percentEncode(p.text, func(b byte) bool { return b >= 0x7f || strings.IndexByte("\"<>\\^`{|}", b) >= 0 })
		}
		a.segments = append(a.segments, segment)
	}
	return a
}

// checkURL takes a URL with no placeholders.
func (c *compiler) checkURL(at path, text string) bool {
	u, err := url.Parse(text)
	switch {
	case text == "":
		c.reportf(at, "is required")
	case strings.Contains(text, "${"):
		c.reportf(at, "must be written out: only secrets read the environment")
	case strings.Contains(text, "{{"):
		c.template(at, text)
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.ContainsAny(text, " #"):
		c.reportf(at, "must be a URL such as https://api.example.com/orders, with no space and no #")
	case u.User != nil:
		c.reportf(at, "must not hold a user or password: send a secret in the Authorization header")
	default:
		return true
	}
	return false
}

func (a address) fill(v values) (*url.URL, error) {
	text := a.origin
	for _, segment := range a.segments {
		filled := segment.fill(v, url.PathEscape)
		// No escaping helps here: servers resolve %2E%2E too, and merge slashes.
		if i := slices.IndexFunc(segment, func(p piece) bool { return p.name != "" }); i >= 0 && slices.Contains([]string{"", ".", ".."}, filled) {
			return nil, fmt.Errorf("the parameter %q is empty or only dots, which would lead to another path", segment[i].name)
		}
		text += "/" + filled
	}
	u, err := url.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the arguments do not make a URL: %w", withoutURL(err))
	}
	u.RawQuery = percentEncode(a.query.fill(v, url.QueryEscape), func(b byte) bool { return b >= 0x7f })
	return u, nil
}

func percentEncode(text string, needs func(byte) bool) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if needs(b) {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}
