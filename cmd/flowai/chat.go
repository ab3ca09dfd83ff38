package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/sandbox/terminal"
)

const defaultName = "Cliente"

// defaultPhone is one customer for as long as a `flowai dev` runs, and another
// after a restart, since the former's session would stay on the flow as it was
// before an edit. The numbers 555-01xx are kept for fiction.
func defaultPhone(sandboxURL string) string {
	n := crc32.ChecksumIEEE([]byte(sandboxURL)) // its port is new with each start
	return fmt.Sprintf("1%d55501%02d", 200+n/100%800, n%100)
}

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
			options.Phone = cmp.Or(options.Phone, defaultPhone(options.URL))
			return terminal.Chat(cmd.Context(), options)
		},
	}
	cmd.Flags().StringVar(&options.Channel, "channel", "", "the WhatsApp channel to write to (default: the first)")
	cmd.Flags().StringVar(&options.Phone, "phone", "", "the customer's number (default: a new customer with each start of flowai dev)")
	cmd.Flags().StringVar(&options.Name, "name", defaultName, "the customer's name")
	return cmd
}
