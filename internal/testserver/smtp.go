package testserver

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// The only account that an SMTP server knows. Its password has symbols that a URL must encode.
const (
	SMTPUser     = "flowai@example.com"
	SMTPPassword = "mail/secret#7f3a"
)

// Encryption is what an SMTP server offers.
type Encryption int

// The kinds.
const (
	NoTLS Encryption = iota
	StartTLS
	ImplicitTLS
)

// SMTP is a mail server within the test's process, which keeps what it is sent.
type SMTP struct {
	Addr string
	// Roots trust its certificate.
	Roots *x509.CertPool
	// Refusing makes it turn every message down for now.
	Refusing atomic.Bool

	mu      sync.Mutex
	letters []Letter
}

// Letter is a message that an SMTP server took.
type Letter struct {
	// To is the envelope's.
	To            []string
	Header        mail.Header
	Subject, Body string
	Authenticated bool
}

// StartSMTP starts a server.
func StartSMTP(t testing.TB, encryption Encryption) *SMTP {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &SMTP{Addr: listener.Addr().String(), Roots: x509.NewCertPool()}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &smtpSession{server: s}, nil }))
	server.ErrorLog = silence{}
	if encryption != NoTLS {
		web := httptest.NewTLSServer(nil) // only for its certificate, which is for 127.0.0.1
		web.Close()
		s.Roots.AddCert(web.Certificate())
		server.TLSConfig = &tls.Config{Certificates: web.TLS.Certificates}
	}
	if encryption == ImplicitTLS {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	go func() { _ = server.Serve(listener) }() // ends with Close
	t.Cleanup(func() { _, _ = server.Close(), listener.Close() })
	return s
}

// Letters lists what it has taken, in order.
func (s *SMTP) Letters() []Letter {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.letters)
}

type silence struct{}

func (silence) Printf(string, ...any) {}
func (silence) Println(...any)        {}

type smtpSession struct {
	server        *SMTP
	authenticated bool
	to            []string
}

func (*smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.authenticated = user == SMTPUser && password == SMTPPassword; !s.authenticated {
			return &smtp.SMTPError{Code: 535, Message: "wrong password " + password}
		}
		return nil
	}), nil
}

func (s *smtpSession) Mail(string, *smtp.MailOptions) error {
	if s.server.Refusing.Load() {
		return &smtp.SMTPError{Code: 451, Message: "try again later"}
	}
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = append(s.to, to)
	return nil
}

func (s *smtpSession) Data(data io.Reader) error {
	message, err := mail.ReadMessage(data)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	if err != nil {
		return err
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	s.server.letters = append(s.server.letters, Letter{s.to, message.Header, subject, strings.ReplaceAll(string(body), "\r\n", "\n"), s.authenticated})
	return err
}

func (s *smtpSession) Reset()      { s.to = nil }
func (*smtpSession) Logout() error { return nil }
