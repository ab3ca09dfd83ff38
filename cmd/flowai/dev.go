package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/resource"
	"github.com/flowai/flowai/internal/roles/core/auth"
	"github.com/flowai/flowai/internal/sandbox/devpage"
	"github.com/flowai/flowai/internal/sandbox/terminal"
)

func devCommand() *cobra.Command {
	var callTools bool
	cmd := &cobra.Command{
		Use:   "dev [DIR]",
		Short: "Try a bot in the web chat and a simulated WhatsApp and Instagram: the demo, or the resources in DIR, reloaded on save",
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
	channels := firstChannels(documents)
	if len(channels) == 0 {
		return errors.New("the resources have no Channel to talk to; add one that names your flow, with any digits as its ids")
	}
	meta, err := p.startSandbox(resources)
	if err != nil {
		return err
	}
	if err := p.restoreTemplates(ctx, resources, meta.whatsApp, source.dir == ""); err != nil {
		return err
	}
	page, err := devPage(ctx, resources, meta)
	if err != nil {
		return err
	}
	if p.devToken, err = auth.PrepareDev(ctx, p.store); err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	// The terminal is a WhatsApp customer.
	channel := channels[resource.ChannelWhatsApp]
	interactive := channel != "" && isatty.IsTerminal(os.Stdin.Fd())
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
	err = p.serve(ctx, resources, page)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil // told to stop while the roles were still starting
	}
	return err
}

// firstChannels names, for each type of channel, the first among the documents.
func firstChannels(documents []resource.Document) map[string]string {
	names := map[string]string{}
	for _, document := range documents {
		if c, ok := document.Resource.(*resource.Channel); ok && names[c.Type] == "" {
			names[c.Type] = c.Name
		}
	}
	return names
}

func (p *process) greet(cmd *cobra.Command, channel string, interactive bool) {
	// The commands that it suggests must find this installation.
	out, where := cmd.OutOrStdout(), ""
	if cmd.Flags().Changed("data-dir") {
		where = " --data-dir " + p.config.DataDir
	}
	fmt.Fprintf(out, "flowai is running against a simulated WhatsApp and Instagram. Nothing reaches Meta.\n\n")
	fmt.Fprintf(out, "  Open   %s%s  (the web chat, beside a simulated phone)\n", p.config.PublicURL, devpage.Path)
	fmt.Fprintf(out, "  Desk   %s%s%s  (the console, logged in as an admin)\n", p.config.PublicURL, auth.LinkPage, p.devToken)
	fmt.Fprintf(out, "  API    http://%s/api/openapi.json  (get a key with `flowai apikey create NAME%s`)\n", p.listener.Addr(), where)
	fmt.Fprintf(out, "  Data   %s\n", p.config.DataDir)
	if p.simulatesModel {
		fmt.Fprintf(out, "  Model  simulated: it only matches words to an agent's tools (set FLOWAI_LLM_API_KEY or FLOWAI_LLM_BASE_URL for a real one)\n")
	}
	if p.inMemory {
		fmt.Fprintf(out, "  Redis  not installed, so imitated in memory: work in flight will not survive a restart\n")
	}
	if interactive {
		fmt.Fprintf(out, "\nWrite to the bot below. Ctrl-C stops flowai.\n\n")
	} else if channel != "" {
		fmt.Fprintf(out, "\nTalk to the bot with `flowai chat --channel %s%s`.\n", channel, where)
	}
}
