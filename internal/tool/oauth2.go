package tool

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/singleflight"
)

// tokenMargin is how long before its expiry a token is replaced.
const tokenMargin = 30 * time.Second

// grant is a compiled OAuth2.
type grant struct {
	tokenURL   *url.URL
	id, secret template
	scopes     []string
	params     map[string]template
}

func (c *compiler) grant(d *OAuth2) *grant {
	if d == nil {
		return nil
	}
	at := path{"oauth2"}
	// One token serves every call, so no argument may shape it.
	shared := func(at path, t template) template {
		if slices.ContainsFunc(t, func(p piece) bool { _, is := c.parameters[p.name]; return is }) {
			c.reportf(at, "may use secrets, but not parameters")
		}
		return t
	}
	g := &grant{
		id:     shared(at.field("clientId"), c.template(at.field("clientId"), d.ClientID)),
		secret: c.template(at.field("clientSecret"), d.ClientSecret),
		scopes: slices.Clone(d.Scopes),
		params: c.fields(at.field("params"), d.Params),
	}
	for _, name := range slices.Sorted(maps.Keys(g.params)) {
		shared(at.field("params").field(name), g.params[name])
	}
	if placeholder.MatchString(d.TokenURL) {
		c.reportf(at.field("tokenUrl"), "must be written out, with no placeholder")
	} else if c.checkURL(at.field("tokenUrl"), d.TokenURL) {
		g.tokenURL, _ = url.Parse(d.TokenURL)
	}
	if d.ClientID == "" {
		c.reportf(at.field("clientId"), "is required")
	}
	if name, _ := g.secret.lone(); !strings.HasPrefix(name, secretsPrefix) {
		c.reportf(at.field("clientSecret"), `must be "{{ secrets.name }}", with the value under secrets, where it is encrypted`)
	}
	return g
}

func (t *Tool) credentials() *clientcredentials.Config {
	v := values{}
	for name, secret := range t.secrets() {
		v[secretsPrefix+name] = secret
	}
	return &clientcredentials.Config{
		TokenURL: t.grant.tokenURL.String(), Scopes: t.grant.scopes, EndpointParams: fillFields(t.grant.params, v),
		ClientID: t.grant.id.fill(v, verbatim), ClientSecret: t.grant.secret.fill(v, verbatim),
	}
}

// basicCredentials is the form in which the token endpoint is sent the secret.
func basicCredentials(c *clientcredentials.Config) string {
	return base64.StdEncoding.EncodeToString([]byte(url.QueryEscape(c.ClientID) + ":" + url.QueryEscape(c.ClientSecret)))
}

// tokens caches by credentials: tools that share them share a token, and a
// changed secret gets a new one.
type tokens struct {
	cached  sync.Map
	fetches singleflight.Group
}

type token struct {
	value   string
	expires time.Time // zero if the server gave no lifetime
}

// token returns an access token other than the rejected one, if any. Calls that
// need the same token at once share one request for it.
func (r *Runner) token(ctx context.Context, t *Tool, rejected string) (string, error) {
	config := t.credentials()
	key := fmt.Sprintf("%q", []any{config.TokenURL, config.ClientID, config.ClientSecret, config.Scopes, config.EndpointParams.Encode()})
	if rejected != "" {
		if found, ok := r.tokens.cached.Load(key); ok && found.(token).value == rejected {
			r.tokens.cached.CompareAndDelete(key, found)
		}
	}
	outcome := r.tokens.fetches.DoChan(key, func() (any, error) {
		if found, ok := r.tokens.cached.Load(key); ok {
			if known := found.(token); known.expires.IsZero() || r.now().Before(known.expires) {
				return known.value, nil
			}
		}
		// Others may be waiting, so this call's end must not end the request.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), t.timeout)
		defer cancel()
		var fetched token
		err := r.breakers.through(t.grant.tokenURL, func() (err error) {
			fetched, err = r.fetchToken(ctx, config, t.timeout)
			return err
		})
		if err != nil {
			return "", fmt.Errorf("no OAuth2 token: %w", err)
		}
		r.tokens.cached.Store(key, fetched)
		return fetched.value, nil
	})
	select {
	case o := <-outcome:
		if o.Shared && o.Err == nil && o.Val == rejected {
			return r.token(ctx, t, "") // the other call read the cache before it was cleared
		}
		return o.Val.(string), o.Err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (r *Runner) fetchToken(ctx context.Context, config *clientcredentials.Config, timeout time.Duration) (token, error) {
	client := &http.Client{
		Transport:     r.transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	issued, err := config.Token(context.WithValue(ctx, oauth2.HTTPClient, client))
	if refusal, is := errors.AsType[*oauth2.RetrieveError](err); is {
		// Its own text quotes the whole answer.
		err = newStatusError(refusal.Response, r.now())
		if validName.MatchString(refusal.ErrorCode) {
			err = fmt.Errorf("%w (%s)", err, refusal.ErrorCode)
		}
		return token{}, err
	}
	if _, is := errors.AsType[*url.Error](err); is || err != nil && ctx.Err() != nil {
		return token{}, describeFailure(ctx, err, timeout)
	}
	if err != nil {
		return token{}, errors.New("the answer holds no access_token")
	}
	fetched := token{value: issued.AccessToken}
	if !issued.Expiry.IsZero() {
		lifetime := time.Until(issued.Expiry) // the library reads the system's clock
		fetched.expires = r.now().Add(lifetime - min(tokenMargin, lifetime/2))
	}
	return fetched, nil
}
