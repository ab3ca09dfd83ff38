package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/roles/core"
)

func openapiCommand() *cobra.Command {
	return &cobra.Command{
		Use: "openapi", Short: "Print the OpenAPI document of the REST API", Args: cobra.NoArgs, Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(core.Describe(buildVersion()).Document())
		},
	}
}
