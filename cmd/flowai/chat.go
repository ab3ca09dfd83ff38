package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/sandbox/terminal"
)

// The customer that one is by default. The number is in a range kept for fiction.
const (
	defaultPhone = "12025550123"
	defaultName  = "Cliente"
)

func chatCommand() *cobra.Command {
	var options terminal.Options
	cmd := &cobra.Command{
		Use: "chat", Short: "Be a customer of a running `flowai dev`, in the terminal", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			url, err := os.ReadFile(filepath.Join(cfg.DataDir, sandboxFile))
			if err != nil {
				return fmt.Errorf("no `flowai dev` is running on %s: start one, or name its folder with --data-dir", cfg.DataDir)
			}
			options.URL, options.In, options.Out = string(url), cmd.InOrStdin(), cmd.OutOrStdout()
			return terminal.Chat(cmd.Context(), options)
		},
	}
	cmd.Flags().StringVar(&options.Channel, "channel", "", "the channel to write to (default: the first)")
	cmd.Flags().StringVar(&options.Phone, "phone", defaultPhone, "the customer's number; another number is another customer")
	cmd.Flags().StringVar(&options.Name, "name", defaultName, "the customer's name")
	return cmd
}
