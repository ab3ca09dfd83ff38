package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/metaapi"
	"github.com/flowai/flowai/internal/sandbox"
	"github.com/flowai/flowai/internal/sandbox/terminal"
)

// sandboxFile, in the data folder, tells `flowai chat` where the sandbox is.
const sandboxFile = "sandbox.url"

func devCommand() *cobra.Command {
	var callTools bool
	cmd := &cobra.Command{
		Use:   "dev [DIR]",
		Short: "Try a bot against a simulated WhatsApp: the demo, or the resources in DIR, reloaded on save",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			// A person reads these logs, between the lines of a chat.
			cfg, err := loadConfig(cmd, "FLOWAI_LOG_FORMAT=text", "FLOWAI_LOG_LEVEL=warn")
			if err != nil {
				return err
			}
			source := newDevSource(args)
			documents, err := source.load()
			if err != nil {
				return err
			}
			if host, _, _ := net.SplitHostPort(cfg.HTTPAddr); host != "localhost" && !net.ParseIP(host).IsLoopback() {
				return errors.New("`flowai dev` listens only on loopback: set FLOWAI_HTTP_ADDR to 127.0.0.1:PORT, or use `flowai run`")
			}
			cfg.Roles = roleNames()
			p, err := openProcess(cmd, cfg, true)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, p.close()) }()
			if !callTools {
				p.tools = sampledTools{p.tools}
			}
			return p.develop(cmd, source, documents)
		},
	}
	cmd.Flags().BoolVar(&callTools, "call-tools", false, "really call the tools that have a sample answer")
	return cmd
}

func (p *process) develop(cmd *cobra.Command, source *devSource, documents []resource.Document) error {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	// It would replace real secrets, and hand real customers' replies to the sandbox.
	if production, err := p.store.IsProduction(ctx); err != nil {
		return err
	} else if production {
		return errors.New("`flowai run` has used this database, so `flowai dev` will not: give it another with --data-dir or FLOWAI_DATABASE_URL")
	}
	if _, err := p.store.Apply(ctx, documents, false); err != nil {
		return err
	}
	resources, err := catalog.Load(ctx, p.store)
	if err != nil {
		return err
	}
	channel := firstChannel(documents)
	if channel == "" {
		return errors.New("the resources have no Channel to talk to; add one that names your flow, with any digits as its ids")
	}
	if p.config.MetaGraphURL, err = p.startSandbox(resources); err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	interactive := isatty.IsTerminal(os.Stdin.Fd())
	printFindings(cmd.ErrOrStderr(), documents)
	p.greet(cmd, channel, interactive)
	if source.dir != "" {
		var reloading sync.WaitGroup
		reloading.Go(func() { p.reloadOnSave(ctx, source, resources, out) })
		defer func() { stop(); reloading.Wait() }()
	}
	if interactive {
		defer fmt.Fprintln(out) // the shell's prompt would follow "^C" on its line
		go func() {
			defer stop()
			options := terminal.Options{URL: p.config.MetaGraphURL, Channel: channel, Phone: defaultPhone(p.config.MetaGraphURL), Name: defaultName, In: os.Stdin, Out: out}
			if err := terminal.Chat(ctx, options); err != nil && ctx.Err() == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), err)
			}
		}()
	}
	return p.serve(ctx, resources)
}

func firstChannel(documents []resource.Document) string {
	for _, document := range documents {
		if ref := document.Resource.Ref(); ref.Kind == resource.KindChannel {
			return ref.Name
		}
	}
	return ""
}

// startSandbox gives the sandbox a listener of its own, so that it outlasts the drain, as Meta would.
func (p *process) startSandbox(resources *catalog.Catalog) (url string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	simulation := sandbox.New(sandbox.Options{
		Webhooks: func() []string { return []string{"http://" + p.listener.Addr().String() + metaapi.WebhookPath} },
		Numbers: func() (numbers []sandbox.Number) {
			for _, c := range resources.Channels() {
				numbers = append(numbers, sandbox.Number{
					Channel: c.Name, PhoneNumberID: c.PhoneNumberID, WabaID: c.WabaID, AccessToken: c.AccessToken.Reveal(), AppSecret: c.AppSecret.Reveal(),
				})
			}
			return numbers
		},
	})
	web := &http.Server{Handler: simulation, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = web.Serve(listener) }() // ends with Close
	url, file := "http://"+listener.Addr().String(), filepath.Join(p.config.DataDir, sandboxFile)
	p.closers = append(p.closers, func() error {
		simulation.Close()
		return errors.Join(web.Close(), os.RemoveAll(file))
	})
	if err := os.MkdirAll(p.config.DataDir, 0o700); err != nil {
		return "", err
	}
	return url, os.WriteFile(file, []byte(url), 0o600)
}

func (p *process) greet(cmd *cobra.Command, channel string, interactive bool) {
	// The commands that it suggests must find this installation.
	out, where := cmd.OutOrStdout(), ""
	if cmd.Flags().Changed("data-dir") {
		where = " --data-dir " + p.config.DataDir
	}
	fmt.Fprintf(out, "flowai is running against a simulated WhatsApp. Nothing reaches Meta.\n\n")
	fmt.Fprintf(out, "  API    http://%s/api/openapi.json  (get a key with `flowai apikey create NAME%s`)\n", p.listener.Addr(), where)
	fmt.Fprintf(out, "  Data   %s\n", p.config.DataDir)
	if p.inMemory {
		fmt.Fprintf(out, "  Redis  not installed, so imitated in memory: work in flight will not survive a restart\n")
	}
	if interactive {
		fmt.Fprintf(out, "\nWrite to the bot below. Ctrl-C stops flowai.\n\n")
	} else {
		fmt.Fprintf(out, "\nTalk to the bot with `flowai chat --channel %s%s`.\n", channel, where)
	}
}
