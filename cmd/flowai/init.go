package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/configs"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init DIR", Short: "Write a small bot, with a channel and a test, to start from", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, out := args[0], cmd.OutOrStdout()
			starter, err := fs.Sub(configs.Starter, "starter")
			if err != nil {
				return err
			}
			files, err := fs.ReadDir(starter, ".")
			if err != nil {
				return err
			}
			// CopyFS overwrites nothing either, but would stop with half a bot written.
			for _, file := range files {
				path := filepath.Join(dir, file.Name())
				if _, err := os.Lstat(path); err == nil {
					return fmt.Errorf("%s already exists, so nothing was written: name another folder", path)
				}
			}
			if err := os.CopyFS(dir, starter); err != nil {
				return err
			}
			for _, file := range files {
				fmt.Fprintln(out, "Wrote", filepath.Join(dir, file.Name()))
			}
			fmt.Fprintf(out, "\nTalk to the bot with `flowai dev %[1]s`.\nAfter an edit, run `flowai flow check %[1]s` and `flowai flow test %[1]s`.\n", dir)
			return nil
		},
	}
}
