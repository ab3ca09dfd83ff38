package load

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flowai/flowai/internal/bench/audit"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// These are as the resources have them.
const (
	secret      = "simulated"
	newsChannel = "news"
	wabaID      = "2001"
)

// maxReporting is how many statuses and echoes are posted at one time.
const maxReporting = 32

// Mishap is how one send goes wrong. The zero value is a normal send.
type Mishap struct {
	// Code refuses the call with a Graph error, HTTPStatus with a bare one, and Drop with no answer.
	Code, HTTPStatus int
	Drop             bool
	// Final says that flowai must give the message up on that Code.
	Final bool
	// Taken delivers the message although the call fails.
	Taken bool
	// Silence holds the answer until it is closed.
	Silence <-chan struct{}
	// WordAfter holds the statuses or the echo back.
	WordAfter time.Duration
	// Statuses replace sent, delivered and read.
	Statuses []string
}

// Meta is the sandbox, with each reply passed to its customer. It posts statuses
// and echoes by itself, because the audit must know when the webhook took each.
type Meta struct {
	day       *Day
	whatsApp  *sandbox.Sandbox
	instagram *instagram.Sandbox
	mishaps   atomic.Pointer[func(channel string) Mishap]

	places     chan struct{}
	unreported atomic.Int64
	closing    sync.Mutex // keeps a report from racing close
	reporting  sync.WaitGroup
}

func newMeta(d *Day) *Meta {
	webhooks := func(role, path string) func() []string {
		return func() []string {
			urls := d.urls(role)
			for i := range urls {
				urls[i] += path
			}
			return urls
		}
	}
	numbers := []sandbox.Number{
		{Channel: audit.WhatsApp, PhoneNumberID: "1001", WabaID: wabaID, AccessToken: secret, AppSecret: secret},
		{Channel: newsChannel, PhoneNumberID: "1002", WabaID: wabaID, AccessToken: secret, AppSecret: secret},
	}
	accounts := []instagram.Account{{Channel: audit.Instagram, ID: "3001", Username: "bench", AccessToken: secret + "-instagram", AppSecret: secret}}
	m := &Meta{
		day: d, places: make(chan struct{}, maxReporting),
		whatsApp: sandbox.New(sandbox.Options{
			Numbers: func() []sandbox.Number { return numbers }, Webhooks: webhooks("meta-api", "/webhooks/whatsapp"), Keep: len(d.people) + 1,
		}),
		instagram: instagram.New(instagram.Options{
			Accounts: func() []instagram.Account { return accounts }, Webhooks: webhooks("ig-api", "/webhooks/instagram"), URL: d.url,
		}),
	}
	m.OnSend(nil)
	m.whatsApp.OnSend(m.sendOnWhatsApp)
	m.instagram.OnSend(m.sendOnInstagram)
	return m
}

// OnSend has choose pick the mishap of each send. Calls reach it concurrently. With nil there are none.
func (m *Meta) OnSend(choose func(channel string) Mishap) {
	if choose == nil {
		choose = func(string) Mishap { return Mishap{} }
	}
	m.mishaps.Store(&choose)
}

// Unreported is how many replies have a status or an echo that the webhook has yet to take.
func (m *Meta) Unreported() int { return int(m.unreported.Load()) }

func (m *Meta) close() {
	m.whatsApp.Close()
	m.instagram.Close()
	m.closing.Lock()
	defer m.closing.Unlock()
	m.reporting.Wait()
}

func (m *Meta) whatsAppOf(c *Customer) func(context.Context, audit.Label, string) error {
	chat := m.whatsApp.Chat(audit.WhatsApp, sandbox.Customer{Phone: c.Address})
	return func(ctx context.Context, label audit.Label, text string) error {
		message := sandbox.Text(text)
		message.ID = "wamid." + label.String()
		_, err := chat.Send(ctx, message)
		return err
	}
}

func (m *Meta) instagramOf(c *Customer) func(context.Context, audit.Label, string) error {
	chat := m.instagram.Chat(audit.Instagram, instagram.Customer{ID: c.Address})
	return func(ctx context.Context, label audit.Label, text string) error {
		message := instagram.Text(text)
		message.ID = "mid." + label.String()
		_, err := chat.Send(ctx, message)
		return err
	}
}

func (m *Meta) sendOnWhatsApp(sent sandbox.Message) sandbox.Fault {
	mishap := (*m.mishaps.Load())(audit.WhatsApp)
	if mishap.Statuses == nil {
		mishap.Statuses = []string{"sent", "delivered", "read"}
	}
	m.carry(sent, mishap, mishap.Statuses, func(c *Customer, status string) error {
		return m.whatsApp.Chat(sent.Channel, sandbox.Customer{Phone: c.Address}).PostStatus(m.day.ctx, sent, sandbox.Status{Name: status})
	})
	return sandbox.Fault{
		NoStatuses: true, AcceptAnyway: mishap.Taken, BlockAnswer: mishap.Silence, Drop: mishap.Drop, Code: mishap.Code, HTTPStatus: mishap.HTTPStatus,
	}
}

func (m *Meta) sendOnInstagram(sent instagram.Message) instagram.Fault {
	mishap := (*m.mishaps.Load())(audit.Instagram)
	m.carry(sent.Message, mishap, []string{""}, func(c *Customer, _ string) error {
		echo := instagram.Echo(instagram.Text(sent.Text))
		echo.ID, echo.At = sent.ID, sent.At
		_, err := m.instagram.Chat(sent.Channel, instagram.Customer{ID: c.Address}).Send(m.day.ctx, echo)
		return err
	})
	return instagram.Fault{
		NoEcho: true, AcceptAnyway: mishap.Taken, BlockAnswer: mishap.Silence, Drop: mishap.Drop, Code: mishap.Code, HTTPStatus: mishap.HTTPStatus,
	}
}

// carry gives a reply to its customer, unless the mishap prevents it, and then posts each status in turn.
func (m *Meta) carry(sent sandbox.Message, mishap Mishap, statuses []string, post func(c *Customer, status string) error) {
	sleep(m.day.ctx, m.day.plan.MetaDelay)
	// Every address ends in its customer's number, and the sandbox has refused those of strangers.
	n, _ := strconv.Atoi(sent.To[max(len(sent.To)-6, 0):])
	c := m.day.customer(n)
	if c == nil {
		return
	}
	if fails := mishap.Code != 0 || mishap.HTTPStatus != 0 || mishap.Drop; fails && !mishap.Taken {
		if mishap.Final {
			c.receive(audit.Event{Kind: audit.Refused, Text: sent.Text})
		}
		return
	}
	m.unreported.Add(1)
	c.change(func() { c.unreported++ })
	c.receive(audit.Event{Kind: audit.Heard, Text: sent.Text, ID: sent.ID})

	m.closing.Lock()
	defer m.closing.Unlock()
	m.reporting.Go(func() {
		defer m.unreported.Add(-1)
		defer c.change(func() { c.unreported-- })
		sleep(m.day.ctx, mishap.WordAfter)
		m.places <- struct{}{}
		defer func() { <-m.places }()
		for _, status := range statuses {
			if post(c, status) != nil {
				return // the day is over
			}
			c.log.note(audit.Event{Kind: audit.Reported, ID: sent.ID, Status: status})
		}
	})
}
