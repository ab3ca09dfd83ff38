package pager

import (
	"context"
	"net"
	"net/mail"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flowai/flowai/internal/testserver"
)

var noon = time.Date(2027, 3, 9, 12, 0, 0, 0, time.UTC)

func paused() Notice {
	return Notice{"https://bot.example", []Alert{{Key: "paused/loja", Channel: "loja", Message: "Não há token.", Path: "/settings/channels", RaisedAt: noon}}}
}

func mailerTo(server *testserver.SMTP, smtpURL string) mailer {
	return mailer{roots: server.Roots, Settings: Settings{
		SMTPURL: smtpURL, From: &mail.Address{Address: "flowai@example.com"},
		To: []*mail.Address{{Name: "Ana", Address: "ana@example.com"}, {Address: "rui@example.com"}},
	}}
}

func TestMailGoesOnlyAsSafelyAsItsURLSays(t *testing.T) {
	account := url.UserPassword(testserver.SMTPUser, testserver.SMTPPassword).String() + "@"
	for name, test := range map[string]struct {
		offers        testserver.Encryption
		before, after string
		untrusted     bool
		wantError     string
	}{
		"STARTTLS":             {offers: testserver.StartTLS, before: "smtp://" + account},
		"TLS from the start":   {offers: testserver.ImplicitTLS, before: "smtps://" + account},
		"a relay without TLS":  {offers: testserver.NoTLS, before: "smtp://", after: "?tls=off"},
		"no STARTTLS on offer": {offers: testserver.NoTLS, before: "smtp://" + account, wantError: "STARTTLS"},
		"an unknown issuer":    {offers: testserver.StartTLS, before: "smtp://" + account, untrusted: true, wantError: "certificate"},
		"a wrong password":     {offers: testserver.StartTLS, before: "smtp://ana:hunter2@", wantError: "wrong password [password]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testserver.StartSMTP(t, test.offers)
			m := mailerTo(server, test.before+server.Addr+test.after)
			if test.untrusted {
				m.roots = nil
			}
			err, letters := m.send(t.Context(), paused()), server.Letters()
			if test.wantError != "" {
				if err == nil || !strings.Contains(err.Error(), test.wantError) || len(letters) > 0 {
					t.Fatalf("got %v and %d letters, want an error with %q", err, len(letters), test.wantError)
				}
				return
			}
			if err != nil || len(letters) != 1 {
				t.Fatalf("got %v and %d letters", err, len(letters))
			}
			const body = "flowai at bot.example\n\nALERT paused/loja, since 2027-03-09 12:00:00 UTC\nChannel loja: Não há token.\nhttps://bot.example/settings/channels\n"
			if got := letters[0]; got.Subject != "[flowai bot.example] ALERT paused/loja" || got.Body != body ||
				!slices.Equal(got.To, []string{"ana@example.com", "rui@example.com"}) || got.Authenticated != strings.Contains(test.before, "@") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAnAlertsWordsMakeNoHeaderAndNoLine(t *testing.T) {
	server := testserver.StartSMTP(t, testserver.NoTLS)
	notice := Notice{"https://bot.example", []Alert{{Key: "tool/é\r\nBcc: eve@example.com", Message: "a\r\n.\r\nRESOLVED database\x1b[2J" + strings.Repeat("x", 5000)}}}
	if err := mailerTo(server, "smtp://"+server.Addr+"?tls=off").send(t.Context(), notice); err != nil {
		t.Fatal(err)
	}
	got := server.Letters()[0]
	if got.Header.Get("Bcc") != "" || len(got.To) != 2 || !strings.HasSuffix(got.Subject, "tool/é Bcc: eve@example.com") ||
		!strings.Contains(got.Body, "\na . RESOLVED database [2Jxx") || len(got.Body) > 1000 {
		t.Errorf("got %+v", got)
	}
}

func TestASilentMailServerIsLeftWhenTheCallerIs(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		if conn, err := listener.Accept(); err == nil {
			t.Cleanup(func() { _ = conn.Close() })
		}
		cancel()
	}()
	err = mailerTo(&testserver.SMTP{}, "smtp://"+listener.Addr().String()).send(ctx, paused())
	if err == nil || !strings.Contains(err.Error(), "cancel") {
		t.Errorf("got %v", err)
	}
}
