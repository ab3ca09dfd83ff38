package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/roles/core/auth"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "run", Short: "Serve real customers, with all roles or some", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			ctx := cmd.Context()
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			p, err := openProcess(cmd, cfg, false)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, p.close()) }()
			resources, err := catalog.Load(ctx, p.store)
			if err != nil {
				return err
			}
			if err := p.store.MarkProduction(ctx); err != nil {
				return err
			}
			// A browser that `flowai dev` let in must not stay an admin of real customers' data.
			if err := p.store.DisableIfPasswordless(ctx, auth.DevEmail); err != nil {
				return err
			}
			if len(resources.Channels()) == 0 {
				p.log.Warn("there is no channel yet; add one with `flowai apply`")
			}
			if slices.Contains(cfg.Roles, topology.RoleCore) {
				if err := p.offerSetup(ctx, cmd.OutOrStdout()); err != nil {
					return err
				}
			}
			p.log.Info("running", zap.Strings("roles", cfg.Roles), zap.Stringer("address", p.listener.Addr()), zap.String("version", buildVersion()))
			return p.serve(ctx, resources)
		},
	}
	config.AddRolesFlag(cmd.Flags())
	return cmd
}
