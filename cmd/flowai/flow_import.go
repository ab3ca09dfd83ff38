package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/flow/importer"
	"github.com/flowai/flowai/internal/flow/importer/formats"
)

func flowImportCommand() *cobra.Command {
	var settings []string
	var keepSecrets bool
	cmd := &cobra.Command{
		Use: "import FILE...", Short: "Turn exports of Blip Builder or Typebot into resources", Args: cobra.MinimumNArgs(1),
		Long: "Turn exports of Blip Builder or Typebot into resources.\n\n" +
			"The resources go to standard output, and the report to standard error.\n" +
			"A credential that a request of the exports sends is left out, as a thing to do.\n" +
			"Give bots that lead to each other together.",
		Example: "  flowai flow import shop.json checkout.json > bot.yaml",
		RunE: func(cmd *cobra.Command, paths []string) error {
			values := map[string]string{}
			for _, setting := range settings {
				name, value, found := strings.Cut(setting, "=")
				if !found || name == "" {
					return errors.New("--set takes NAME=VALUE")
				}
				values[name] = value
			}
			files, err := readExports(paths)
			if err != nil {
				return err
			}
			result, err := formats.Import(files, importer.Options{Values: values, WithholdSecrets: !keepSecrets})
			if err != nil {
				return err
			}
			if _, err := cmd.OutOrStdout().Write(result.YAML); err != nil {
				return err
			}
			fmt.Fprint(cmd.ErrOrStderr(), result.Report())
			return nil
		},
	}
	cmd.Flags().StringArrayVar(&settings, "set", nil, "give a value that an export names but does not hold, as `NAME=VALUE`; may be repeated")
	cmd.Flags().BoolVar(&keepSecrets, "keep-secrets", false, "write the exports' credentials in the Tools, in the clear")
	return cmd
}

// readExports reads just enough past the limit for the importer to refuse it.
func readExports(paths []string) (files []importer.File, err error) {
	room := importer.MaxBytes + 1
	for _, path := range paths {
		data, fault := readAtMost(path, room)
		files, room, err = append(files, importer.File{Name: path, Data: data}), room-len(data), errors.Join(err, fault)
	}
	return files, err
}

func readAtMost(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, int64(limit)))
}
