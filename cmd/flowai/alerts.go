package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/pager"
)

func alertsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "alerts", Short: "Try the ways in which alerts reach you"}
	cmd.AddCommand(&cobra.Command{Use: "test", Short: "Send a test alert by e-mail and by webhook, as the settings say", Args: cobra.NoArgs, RunE: testAlerts})
	return cmd
}

func testAlerts(cmd *cobra.Command, _ []string) error {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	destinations := cfg.Alerts.Destinations()
	if len(destinations) == 0 {
		return pager.ErrNoDestination
	}
	var failures []error
	for i, err := range pager.Test(cmd.Context(), destinations, cfg.PublicURL, time.Now()) {
		if to := destinations[i]; err != nil {
			failures = append(failures, fmt.Errorf("%s: not sent (%w); check %s", to.Name, err, to.Setting))
		} else {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: sent\n", to.Name)
		}
	}
	return errors.Join(failures...)
}
