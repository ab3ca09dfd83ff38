// Command flowai runs a business's conversations with its customers.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/collector"
	"github.com/flowai/flowai/internal/config"
)

// version is set by the linker in a release build.
var version string

func main() {
	if os.Getenv("GOGC") == "" {
		collector.Pace()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal drains. A second one gets the default handling, and ends the process at once.
	context.AfterFunc(ctx, stop)
	if err := newRoot().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	const purpose = "Talk to your customers over WhatsApp, Instagram and web chat, with flows, AI agents and a helpdesk"
	root := &cobra.Command{
		Use: "flowai", Short: purpose,
		Long: purpose + ".\n\nStart with `flowai dev`, which needs no account and no settings.",

		SilenceUsage: true, SilenceErrors: true,
	}
	config.AddFlags(root.PersistentFlags())
	run := runCommand()
	root.AddCommand(initCommand(), devCommand(), flowCommand(), run, applyCommand(), exportCommand(), chatCommand(),
		knowledgeCommand(), readerCommand(), userCommand(), apikeyCommand(), benchCommand(), openapiCommand(), versionCommand(),
		streamsCommand(), deadCommand(), alertsCommand(), doctorCommand(), backupCommand(), restoreCommand(), keyCommand())
	// The settings would bury each other command's own flags.
	const settings = "Global Flags:\n{{.InheritedFlags.FlagUsages | trimTrailingWhitespaces}}"
	whole := root.UsageTemplate()
	run.SetUsageTemplate(whole)
	root.SetUsageTemplate(strings.Replace(whole, settings, "`flowai run --help` lists the settings, such as --config and --data-dir.", 1))
	explainMisuse(root)
	return root
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "flowai %s (%s, %s/%s)\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
