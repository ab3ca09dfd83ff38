package pager

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"
)

const (
	// maxListed keeps a notice readable when much goes wrong at once.
	maxListed       = 20
	maxMessageRunes = 600
	maxSubjectRunes = 120
)

// Notice is one e-mail, or one call of the webhook.
type Notice struct {
	// PublicURL may be empty. It names the installation, and begins the links.
	PublicURL string
	// Alerts has at least one.
	Alerts []Alert
}

// Alert is news of one trouble: that it has begun or, with ResolvedAt, ended.
type Alert struct {
	Key     string `json:"key"`
	Channel string `json:"channel,omitempty"`
	Message string `json:"message"`
	// Path is the console's page on which to look into it.
	Path       string    `json:"path,omitempty"`
	RaisedAt   time.Time `json:"raisedAt"`
	ResolvedAt time.Time `json:"resolvedAt,omitzero"`
}

func (a Alert) title() string {
	if a.ResolvedAt.IsZero() {
		return "ALERT " + oneLine(a.Key)
	}
	return "RESOLVED " + oneLine(a.Key)
}

func (n Notice) installation() string {
	_, address, _ := strings.Cut(n.PublicURL, "://")
	host, _ := os.Hostname() // a notice without it is still worth sending
	return cmp.Or(address, host)
}

func (n Notice) subject() string {
	titles := make([]string, len(n.Alerts))
	for i, a := range n.Alerts {
		titles[i] = a.title()
	}
	return clip("[flowai "+n.installation()+"] "+strings.Join(titles, ", "), maxSubjectRunes)
}

func (n Notice) text() string {
	const stamp = "2006-01-02 15:04:05 UTC"
	var text strings.Builder
	fmt.Fprintf(&text, "flowai at %s\n", n.installation())
	for _, a := range n.Alerts[:min(len(n.Alerts), maxListed)] {
		said, since := clip(oneLine(a.Message), maxMessageRunes), a.RaisedAt.UTC().Format(stamp)
		if a.Channel != "" {
			said = "Channel " + oneLine(a.Channel) + ": " + said
		}
		if !a.ResolvedAt.IsZero() {
			fmt.Fprintf(&text, "\n%s, from %s to %s\nIt said: %s\n", a.title(), since, a.ResolvedAt.UTC().Format(stamp), said)
			continue
		}
		fmt.Fprintf(&text, "\n%s, since %s\n%s\n", a.title(), since, said)
		if n.PublicURL != "" && a.Path != "" {
			fmt.Fprintf(&text, "%s%s\n", n.PublicURL, a.Path)
		}
	}
	if more := len(n.Alerts) - maxListed; more > 0 {
		fmt.Fprintf(&text, "\nThe console lists %d more.\n", more)
	}
	return text.String()
}

// oneLine keeps another system's words from posing as a header, or as an alert of their own.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
