package main

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/igapi"
	"github.com/flowai/flowai/internal/roles/metaapi"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/instagram"
)

// sandboxFile, in the data folder, tells `flowai chat` where the sandbox is.
const sandboxFile = "sandbox.url"

// simulation stands in for Meta.
type simulation struct {
	whatsApp  *sandbox.Sandbox
	instagram *instagram.Sandbox
}

// startSandbox gives the simulation a listener of its own, so that it outlasts the drain, as Meta would.
// It overrides every setting that could lead to Meta, or lead Meta here.
func (p *process) startSandbox(resources *catalog.Catalog) (simulation, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return simulation{}, err
	}
	url, file := "http://"+listener.Addr().String(), filepath.Join(p.config.DataDir, sandboxFile)
	p.config.MetaGraphURL, p.config.InstagramGraphURL = url, url+instagram.Prefix
	p.config.PublicURL = "http://" + p.listener.Addr().String()

	whatsApp := sandbox.New(sandbox.Options{
		Webhooks: func() []string { return []string{p.config.PublicURL + metaapi.WebhookPath} },
		Numbers:  func() []sandbox.Number { return simulatedNumbers(resources) },
	})
	gram := instagram.New(instagram.Options{
		Webhooks: func() []string { return []string{p.config.PublicURL + igapi.WebhookPath} },
		Accounts: func() []instagram.Account { return simulatedAccounts(resources) },
		URL:      url,
	})
	web := &http.Server{Handler: p.simulateModel(url, gram.Wrap(whatsApp)), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }() // ends with Close
	p.closers = append(p.closers, func() error {
		whatsApp.Close()
		gram.Close()
		return errors.Join(web.Close(), os.RemoveAll(file))
	})
	if err := os.MkdirAll(p.config.DataDir, 0o700); err != nil {
		return simulation{}, err
	}
	return simulation{whatsApp, gram}, os.WriteFile(file, []byte(url), 0o600)
}

func simulatedNumbers(resources *catalog.Catalog) (numbers []sandbox.Number) {
	for _, c := range resources.Channels() {
		if c.Type == resource.ChannelWhatsApp {
			numbers = append(numbers, sandbox.Number{
				Channel: c.Name, PhoneNumberID: c.PhoneNumberID, WabaID: c.WabaID, AccessToken: c.AccessToken.Reveal(), AppSecret: c.AppSecret.Reveal(),
			})
		}
	}
	return numbers
}

func simulatedAccounts(resources *catalog.Catalog) (accounts []instagram.Account) {
	for _, c := range resources.Channels() {
		if c.Type == resource.ChannelInstagram {
			accounts = append(accounts, instagram.Account{
				Channel: c.Name, ID: c.AccountID, Username: c.Username, PageID: c.PageID, AccessToken: c.AccessToken.Reveal(), AppSecret: c.AppSecret.Reveal(),
			})
		}
	}
	return accounts
}
