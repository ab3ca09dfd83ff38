package blip

import (
	"regexp"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
)

var (
	// origin matches as far as the end of the host, however much of that is variables.
	origin   = regexp.MustCompile(`^(?:[^/?]*//)?[^/?]*`)
	blipHost = regexp.MustCompile(`(?i)\.(?:msging\.net|blip\.ai|take\.net)(?::\d+)?$`)
)

// address writes out the host, which in a Tool no argument may choose.
func (r *request) address(uri string) string {
	const maxNesting = 3
	for range maxNesting {
		host := origin.FindString(uri)
		uri = referencePattern.ReplaceAllStringFunc(host, r.inHost) + uri[len(host):]
	}
	uri = strings.ReplaceAll(strings.TrimSpace(uri), " ", "%20")
	host := origin.FindString(uri)
	rest := uri[len(host):]
	if hasVariables(host) || host == "" {
		r.todo("Write the address in the Tool.", "The server of this request is not known at import (%s), and a Tool must name one.", strings.Join(referencePattern.FindAllString(host, -1), ", "))
		host = importer.NoHost
	} else if blipHost.MatchString(host) {
		r.todo("Replace it before you close your account there.", "The request goes to one of Blip's own services.")
	}
	// A setting may hold slashes, which a parameter would have escaped.
	path, _, _ := strings.Cut(rest, "?")
	rest = referencePattern.ReplaceAllStringFunc(rest, func(reference string) string {
		name := readName(strings.Trim(reference, "{}"))
		if value, known := r.constant(name); known && strings.ContainsAny(value, "/?&") && !importer.NamesCredential(reference) && (name.source != "context" || strings.Contains(path, reference)) {
			return value
		}
		if strings.Contains(path, reference) && r.project.slashed[r.project.spelled(name.name)] {
			r.todo("Make a Tool for each address.", "The variable %s holds a piece of this request's address, whose / will be escaped.", name.name)
		}
		return reference
	})
	if fragment := strings.LastIndex(rest, "#"); fragment >= 0 && !strings.Contains(rest[fragment:], "}}") {
		rest = rest[:fragment]
	}
	path, query, hasQuery := strings.Cut(rest, "?")
	if path = r.fill("", path, true); !hasQuery {
		return host + path
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if field, value, named := strings.Cut(pair, "="); named {
			pairs[i] = r.fill("", field, false) + "=" + r.fill(field, unescapeCredential(field, value), false)
		} else if pairs[i] = r.fill("", pair, false); hasVariables(pair) {
			r.todo("Give the Tool a parameter for each field.", "The query of this request is in a variable, whose = and & will be escaped.")
		}
	}
	return host + path + "?" + strings.Join(pairs, "&")
}

// unescapeCredential is for a value that becomes a secret, which is escaped when it is sent.
func unescapeCredential(field, value string) string {
	if importer.NamesCredential(field) && !hasVariables(value) {
		return unescape(value)
	}
	return value
}

// inHost gives the value of a reference if it is known, and else the reference.
func (r *request) inHost(reference string) string {
	if value, known := r.constant(readName(strings.Trim(reference, "{}"))); known {
		return value
	}
	return reference
}

// constant gives the value of a setting, or of a variable that is only ever set to one text.
func (r *request) constant(n name) (value string, known bool) {
	if value, _, known := r.fixedValue(n); known {
		return value, true
	}
	value = r.project.constants[r.project.spelled(n.name)]
	return value, n.source == "context" && n.property == "" && value != ""
}
