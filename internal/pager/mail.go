package pager

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"
)

// ExampleSMTPURL is for error messages.
const ExampleSMTPURL = "smtp://user:password@host:587" //nolint:gosec // an example, with no real password

// CheckSMTPURL judges an smtp:// or smtps:// URL.
func CheckSMTPURL(u *url.URL) error {
	port, err := strconv.ParseUint(cmp.Or(u.Port(), "587"), 10, 16)
	switch {
	case u.Hostname() == "" || err != nil || port == 0 || strings.Trim(u.Path, "/") != "":
		return fmt.Errorf("write a host, at most a port, and no path, such as %s", ExampleSMTPURL)
	case u.RawQuery == "":
		return nil
	case u.RawQuery != "tls=off" || u.Scheme != "smtp":
		return errors.New("the only option is ?tls=off, after smtp://")
	case u.User != nil:
		return errors.New("tls=off would send the password in the clear; remove one of the two")
	}
	return nil
}

type mailer struct {
	Settings
	// roots are the system's, if nil.
	roots *x509.CertPool
}

func (m mailer) send(ctx context.Context, n Notice) error {
	server, err := url.Parse(m.SMTPURL)
	if err != nil {
		return errBadURL
	}
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.FromMailAddress(m.From)
	letter.ToMailAddress(m.To...)
	letter.Subject(n.subject())
	letter.SetGenHeader("Auto-Submitted", "auto-generated") // so that no holiday reply comes back
	letter.SetBodyString(mail.TypeTextPlain, n.text())

	// The library heeds ctx only as it dials, and a shutdown must not wait for a silent server.
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- m.deliver(ctx, server, letter) }()
	select {
	case err = <-done:
	case <-ctx.Done():
		return fmt.Errorf("the mail server did not answer in time: %w", ctx.Err())
	}
	if err == nil {
		return nil
	}
	cause := oneLine(err.Error())
	if password, _ := server.User.Password(); password != "" {
		cause = strings.ReplaceAll(cause, password, "[password]") // a server may quote what it was sent
	}
	return errors.New(clip(cause, maxMessageRunes))
}

func (m mailer) deliver(ctx context.Context, server *url.URL, letter *mail.Msg) error {
	client, err := mail.NewClient(server.Hostname(), m.options(server)...)
	if err != nil {
		return err
	}
	if err := client.DialAndSendWithContext(ctx, letter); !letter.IsDelivered() {
		return err
	}
	return nil // whatever became of the farewell, trying again would send it twice
}

func (m mailer) options(server *url.URL) []mail.Option {
	options := []mail.Option{
		mail.WithTimeout(Timeout), mail.WithTLSConfig(&tls.Config{ServerName: server.Hostname(), RootCAs: m.roots, MinVersion: tls.VersionTLS12}),
	}
	port := 587
	switch {
	case server.Scheme == "smtps":
		options, port = append(options, mail.WithSSL()), 465
	case server.RawQuery == "tls=off":
		options, port = append(options, mail.WithTLSPolicy(mail.NoTLS)), 25
	default:
		options = append(options, mail.WithTLSPolicy(mail.TLSMandatory))
	}
	if given, err := strconv.Atoi(server.Port()); err == nil {
		port = given
	}
	if server.User != nil {
		password, _ := server.User.Password()
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover), mail.WithUsername(server.User.Username()), mail.WithPassword(password))
	}
	return append(options, mail.WithPort(port))
}
