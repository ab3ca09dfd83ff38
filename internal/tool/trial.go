package tool

import (
	"context"
	"net/http"
	"slices"
	"strings"
)

// Trial is a call as its author wants to see it. Secrets are masked throughout.
type Trial struct {
	Record
	// Status and Error are as in a [Result].
	Status int
	Error  string
	// Header is that of the last attempt, by canonical name.
	Header map[string]string
	// Answer is the whole body, of which the Record has only the start.
	Answer string
}

// Try is [Runner.Run] for the author of a tool.
func (r *Runner) Try(ctx context.Context, t *Tool, given Call) Trial {
	c := newCall(r, t)
	result := c.run(ctx, given)
	trial := Trial{Record: result.Record, Status: result.Status, Error: result.Error, Header: map[string]string{}, Answer: c.secrets.hide(c.answer.text)}
	for name, values := range c.request.header {
		trial.Header[http.CanonicalHeaderKey(name)] = c.secrets.excerpt(strings.Join(values, ", "))
	}
	return trial
}

// Diverts reports whether d would send a secret, or a token got with it, to an
// address that the saved definition does not. The query is no part of an address.
func (d Definition) Diverts(secret string, saved Definition) bool {
	known := saved.destinations(secret)
	return slices.ContainsFunc(d.destinations(secret), func(to destination) bool { return !slices.Contains(known, to) })
}

type destination struct {
	address string
	// asToken is set where only the OAuth2 token goes.
	asToken bool
}

func (d Definition) destinations(secret string) (all []destination) {
	address := func(url string) string {
		before, _, _ := strings.Cut(url, "?")
		return before
	}
	grant := Definition{OAuth2: d.OAuth2}
	if slices.Contains(grant.SecretNames(), secret) {
		all = append(all, destination{address: address(d.OAuth2.TokenURL)}, destination{address(d.URL), true})
	}
	if d.OAuth2 = nil; slices.Contains(d.SecretNames(), secret) {
		all = append(all, destination{address: address(d.URL)})
	}
	return all
}
