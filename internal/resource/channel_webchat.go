package resource

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Widget is how a web chat looks.
type Widget struct {
	Title    string `json:"title,omitempty" jsonschema:"maxLength=80"`
	Greeting string `json:"greeting,omitempty" jsonschema:"maxLength=1000" jsonschema_description:"Shown before the visitor has written."`
	Color    string `json:"color,omitempty" jsonschema_description:"As #rrggbb."`
	Language string `json:"language,omitempty" jsonschema:"enum=pt,enum=en" jsonschema_description:"By default the page's."`
}

const (
	maxWidgetTitle    = 80
	maxWidgetGreeting = 1000
	anyOrigin         = "*"
)

var (
	validColor  = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	validOrigin = regexp.MustCompile(`^https?://((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:[1-9][0-9]{0,4})?$`)
	defaultPort = regexp.MustCompile(`^(http://.*:80|https://.*:443)$`)
)

// AllowsOrigin reports whether a page, named by its Origin header, may show the channel's widget.
func (c *Channel) AllowsOrigin(origin string) bool {
	return slices.ContainsFunc(c.AllowedOrigins, func(allowed string) bool {
		if scheme, domain, wild := strings.Cut(allowed, "*"); wild {
			return strings.HasPrefix(origin, scheme) && strings.HasSuffix(origin, domain)
		}
		return origin == allowed
	})
}

func (c *Channel) validateWebchat() (problems []problem) {
	for i, origin := range c.AllowedOrigins {
		at := []string{"allowedOrigins", strconv.Itoa(i)}
		switch {
		case origin != anyOrigin && !validOrigin.MatchString(origin):
			problems = append(problems, problem{at, "must be like https://shop.example, https://*.shop.example or http://localhost:3000: " +
				"in lower case, with no path and no slash at the end"})
		case defaultPort.MatchString(origin):
			problems = append(problems, problem{at, "must leave out the default port, as browsers do"})
		}
	}
	if c.Widget != nil {
		problems = append(problems, c.Widget.validate()...)
	}
	return problems
}

func (w *Widget) validate() (problems []problem) {
	check := func(ok bool, field, message string) {
		if !ok {
			problems = append(problems, problem{[]string{"widget", field}, message})
		}
	}
	check(utf8.RuneCountInString(w.Title) <= maxWidgetTitle, "title", "must be at most "+strconv.Itoa(maxWidgetTitle)+" characters")
	check(utf8.RuneCountInString(w.Greeting) <= maxWidgetGreeting, "greeting", "must be at most "+strconv.Itoa(maxWidgetGreeting)+" characters")
	check(w.Color == "" || validColor.MatchString(w.Color), "color", `must be like "#0b57d0", with the quotes`)
	check(slices.Contains([]string{"", "pt", "en"}, w.Language), "language", "must be pt or en")
	return problems
}
