// Package pager reaches the people who run an installation, by e-mail and by
// webhook. It needs neither Redis nor the database, so it works when they do not.
//
// Its URLs are the operator's, so no outbound guard judges them. They are secrets: no error holds one.
package pager

import (
	"context"
	"errors"
	"net/mail"
	"sync"
	"time"
)

// Timeout bounds the sending of one notice.
const Timeout = 20 * time.Second

// Settings say where notices go. Any may be empty.
type Settings struct {
	SMTPURL    string
	From       *mail.Address
	To         []*mail.Address
	WebhookURL string
}

// The names of the destinations.
const (
	Email   = "email"
	Webhook = "webhook"
)

// SettingsToSet names those that make a destination.
const SettingsToSet = "FLOWAI_ALERT_WEBHOOK_URL, or FLOWAI_ALERT_SMTP_URL, FLOWAI_ALERT_EMAIL_FROM and FLOWAI_ALERT_EMAIL_TO"

// ErrNoDestination says how to set one up.
var ErrNoDestination = errors.New("alerts have nowhere to go but the console; set " + SettingsToSet)

// Destination is one way to reach people.
type Destination struct {
	Name string
	// Setting is the variable to check when it fails.
	Setting string
	Send    func(context.Context, Notice) error
}

// Destinations lists those that are set up.
func (s Settings) Destinations() (all []Destination) {
	if s.SMTPURL != "" {
		all = append(all, Destination{Email, "FLOWAI_ALERT_SMTP_URL", mailer{Settings: s}.send})
	}
	if s.WebhookURL != "" {
		all = append(all, Destination{Webhook, "FLOWAI_ALERT_WEBHOOK_URL", webhook{s.WebhookURL}.send})
	}
	return all
}

// Test sends a notice of nothing to all destinations at once, and gives the error of each.
func Test(ctx context.Context, destinations []Destination, publicURL string, now time.Time) []error {
	notice := Notice{publicURL, []Alert{{Key: "test", Message: "This is a test, and nothing is wrong. Alerts will reach you in this way.", RaisedAt: now.UTC()}}}
	errs := make([]error, len(destinations))
	var sending sync.WaitGroup
	for i, destination := range destinations {
		sending.Go(func() { errs[i] = destination.Send(ctx, notice) })
	}
	sending.Wait()
	return errs
}
