package typebot

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/tool"
)

var (
	// origin is a scheme, perhaps a login, and a host that no placeholder is part of.
	origin = regexp.MustCompile(`^((?i)https?://)(?:([^/?#@{}]*)@)?([^/?#@{}]+)([/?#]|$)`)
	// hook is an address whose path is all that guards it.
	hook   = regexp.MustCompile(`zapier\.com|make\.com|integromat\.com|pabbly\.com|hooks\.slack\.com|discord(app)?\.com|api\.telegram\.org`)
	random = regexp.MustCompile(`^[\w.:=+/-]{20,}$`)
)

// looksRandom guesses that a text is a key, from its length and its digits.
func looksRandom(text string) bool {
	return random.MatchString(text) && strings.ContainsAny(text, "0123456789")
}

func (r *request) address(source string, query []field) {
	server, rest := r.server(source)
	rest, _, _ = strings.Cut(rest, "#")
	route, written, _ := strings.Cut(rest, "?")
	steps := strings.Split(route, "/")
	last := strings.Count(strings.TrimRight(route, "/"), "/")
	for i, step := range steps {
		guards := i > 0 && importer.NamesCredential(steps[i-1]) || hook.MatchString(server)
		if guards && (looksRandom(step) || i == last && strings.Contains(server, "zapier") && isLiteral(step) && step != "") {
			steps[i] = r.secret("path", step)
			continue
		}
		steps[i] = ""
		for _, s := range segments(step) {
			if s.literal != "" {
				steps[i] += strings.ReplaceAll(s.literal, " ", "%20")
			} else {
				steps[i] += r.argument(s, false, tool.Parameter{Required: true})
			}
		}
	}
	r.tool.URL = server + strings.Join(steps, "/")
	r.query(append(fieldsOf(written), query...))
}

// fieldsOf reads a=1&b={{x}}.
func fieldsOf(written string) (fields []field) {
	unescape := func(text string) scalar {
		if plain, err := url.QueryUnescape(text); err == nil {
			return scalar(plain)
		}
		return scalar(text)
	}
	for pair := range strings.SplitSeq(written, "&") {
		key, value, _ := strings.Cut(pair, "=")
		fields = append(fields, field{unescape(key), unescape(value)})
	}
	return fields
}

// query keeps in the URL what a map cannot hold: a name that repeats, or has a placeholder.
func (r *request) query(fields []field) {
	var more []string
	for _, f := range fields {
		key := string(f.Key)
		if key == "" {
			continue
		}
		value := r.fill(key, string(f.Value), tool.Parameter{})
		if _, repeated := r.tool.Query[key]; repeated || !isLiteral(key) {
			more = append(more, escapeAround(r.fill("", key, tool.Parameter{}))+"="+escapeAround(value))
		} else {
			r.tool.Query[key] = value
		}
	}
	if len(more) > 0 {
		r.tool.URL += "?" + strings.Join(more, "&")
	}
}

// escapeAround escapes a query's text, but not its placeholders.
func escapeAround(filled string) string {
	var out strings.Builder
	for _, s := range segments(filled) {
		if s.literal != "" {
			out.WriteString(url.QueryEscape(s.literal))
		} else {
			out.WriteString("{{" + s.variable + "}}")
		}
	}
	return out.String()
}

// server writes out the scheme and host, as no argument may choose a Tool's.
func (r *request) server(source string) (server, rest string) {
	const mostVariables = 5
	c := r.c
	for range mostVariables {
		if m := origin.FindStringSubmatch(source); m != nil {
			if login, err := url.PathUnescape(m[2]); err == nil && login != "" {
				r.logIn(login)
			}
			return strings.ToLower(m[1]) + m[3], source[len(m[0])-len(m[4]):]
		}
		at := reference.FindStringSubmatchIndex(source)
		if at == nil {
			break
		}
		theirs := source[at[2]:at[3]]
		fixed := c.known.fixed[theirs]
		if c.declared[theirs] && c.isPrefilled(theirs) {
			fixed, _ = c.job.Value(c.flow.File, theirs)
		}
		if fixed == "" {
			source = source[at[1]:]
			break
		}
		source = source[:at[0]] + strings.TrimSpace(fixed) + source[at[1]:]
	}
	c.todo("The request's server is not written out, and a Tool's must be.", fmt.Sprintf("Write it in the URL of the Tool %s.", r.tool.Name))
	_, rest, _ = strings.Cut(source, "/")
	return importer.NoHost, "/" + rest
}

// logInAs takes USER:PASSWORD, which a Tool can send only if neither ever changes.
func (r *request) logInAs(source string) {
	var login strings.Builder
	for _, s := range segments(source) {
		fixed := r.c.known.fixed[s.variable]
		switch {
		case s.literal != "":
			login.WriteString(s.literal)
		case fixed != "" && isLiteral(fixed):
			login.WriteString(fixed)
		default:
			r.tool.Headers["Authorization"] = "Basic " + r.secret("login", "")
			r.c.todo("The request logs in with variables, which a Tool cannot encode.", "Give the Tool's secret USER:PASSWORD in base64.")
			return
		}
		if s.variable != "" {
			r.c.seen.credentials[s.variable] = true
		}
	}
	r.logIn(login.String())
}

func (r *request) logIn(login string) {
	r.tool.Headers["Authorization"] = "Basic " + r.secret("login", base64.StdEncoding.EncodeToString([]byte(login)))
}
