package config

import (
	"errors"
	"fmt"
	"net/mail"
	"time"

	"github.com/flowai/flowai/internal/pager"
)

const (
	alertSMTPURL    = "alert-smtp-url"
	alertEmailFrom  = "alert-email-from"
	alertEmailTo    = "alert-email-to"
	alertWebhookURL = "alert-webhook-url"
	heartbeatURL    = "heartbeat-url"
)

// Alerts say how trouble is looked for, and who hears of it.
type Alerts struct {
	pager.Settings
	HeartbeatURL  string
	Interval, Lag time.Duration
}

func parseSMTPURL(text string) (string, error) {
	u, err := parseURL(text, pager.ExampleSMTPURL, "smtp", "smtps")
	if err != nil {
		return "", err
	}
	return text, pager.CheckSMTPURL(u)
}

func parseCalledURL(text string) (string, error) {
	const example = "https://host.example/path"
	u, err := parseURL(text, example, "https", "http")
	if err == nil && u.Hostname() == "" {
		err = fmt.Errorf("write a host, such as %s", example)
	}
	return text, err
}

func parseSender(text string) (*mail.Address, error) {
	address, err := mail.ParseAddress(text)
	if err != nil {
		return nil, errors.New("write one e-mail address, such as flowai@example.com")
	}
	return address, nil
}

func parseRecipients(text string) ([]*mail.Address, error) {
	addresses, err := mail.ParseAddressList(text)
	if err != nil || len(addresses) == 0 {
		return nil, errors.New("write e-mail addresses separated by commas, such as ana@example.com, rui@example.com")
	}
	return addresses, nil
}

// missingForMail finds what e-mail lacks, if any of it was given.
func missingForMail(given map[string]bool) (problems []error) {
	for _, name := range []string{alertSMTPURL, alertEmailFrom, alertEmailTo} {
		if !given[name] && (given[alertSMTPURL] || given[alertEmailFrom] || given[alertEmailTo]) {
			problems = append(problems, fmt.Errorf("%s: alerts by e-mail need a server, a sender and recipients; set it too", setting{name: name}.envName()))
		}
	}
	return problems
}
