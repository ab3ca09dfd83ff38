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
	"github.com/flowai/flowai/internal/roles/metaapi"
	"github.com/flowai/flowai/internal/sandbox"
)

// sandboxFile, in the data folder, tells `flowai chat` where the sandbox is.
const sandboxFile = "sandbox.url"

// startSandbox gives the sandbox a listener of its own, so that it outlasts the drain, as Meta would.
// It overrides every setting that could lead to Meta, or lead Meta here.
func (p *process) startSandbox(resources *catalog.Catalog) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	url, file := "http://"+listener.Addr().String(), filepath.Join(p.config.DataDir, sandboxFile)
	p.config.MetaGraphURL, p.config.InstagramGraphURL = url, url+"/instagram"
	p.config.PublicURL = "http://" + p.listener.Addr().String()

	whatsApp := sandbox.New(sandbox.Options{
		Webhooks: func() []string { return []string{p.config.PublicURL + metaapi.WebhookPath} },
		Numbers:  func() []sandbox.Number { return simulatedNumbers(resources) },
	})
	web := &http.Server{Handler: whatsApp, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }() // ends with Close
	p.closers = append(p.closers, func() error {
		whatsApp.Close()
		return errors.Join(web.Close(), os.RemoveAll(file))
	})
	if err := os.MkdirAll(p.config.DataDir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(url), 0o600)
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
