package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/roles/core"
	"github.com/flowai/flowai/internal/roles/core/apikeys"
	"github.com/flowai/flowai/internal/store"
)

func apikeyCommand() *cobra.Command {
	var key apikeys.NewAPIKey
	create := &cobra.Command{
		Use: "create NAME", Short: "Make a key, an admin's by default, and print it, this once", Args: cobra.ExactArgs(1),
		RunE: withInstallation(mayCreate, func(cmd *cobra.Command, args []string, in *installation) error {
			key.Name = args[0]
			return createKey(cmd, in, key)
		}),
	}
	create.Flags().StringVar(&key.Role, "role", store.RoleAdmin, "admin, supervisor or attendant")
	create.Flags().StringSliceVar(&key.Scopes, "scopes", nil, "all that it may do within its role, such as tickets:read,tickets:write")
	create.Flags().StringSliceVar(&key.Queues, "queues", nil, "the queues of which it counts as a member")

	cmd := &cobra.Command{Use: "apikey", Short: "Manage the keys of the REST API"}
	cmd.AddCommand(create,
		&cobra.Command{Use: "list", Short: "List the keys: name, role, when made, scopes and queues", Args: cobra.NoArgs, RunE: withInstallation(mustExist, listKeys)},
		&cobra.Command{Use: "revoke NAME", Short: "Make a key stop working at once", Args: cobra.ExactArgs(1), RunE: withInstallation(mustExist, revokeKey)},
	)
	return cmd
}

func createKey(cmd *cobra.Command, in *installation, wanted apikeys.NewAPIKey) (err error) {
	var scopes []string
	if len(wanted.Scopes) > 0 {
		scopes = core.Describe(buildVersion()).Scopes()
	}
	var resources *catalog.Catalog
	if len(wanted.Queues) > 0 {
		if resources, err = catalog.Load(cmd.Context(), in.store); err != nil {
			return err
		}
	}
	key, err := wanted.Row(cmd.Context(), scopes, resources)
	if err != nil {
		return err
	}
	key, secret, err := in.store.CreateAPIKey(cmd.Context(), key)
	if errors.Is(err, store.ErrNameTaken) {
		return fmt.Errorf("there is a key named %q already: choose another name, or revoke that key first", wanted.Name)
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
	return errors.Join(err, in.audit(cmd, "createAPIKey", key.Name, apikeys.Describe(key)))
}

func listKeys(cmd *cobra.Command, _ []string, in *installation) error {
	keys, err := in.store.APIKeys(cmd.Context())
	for _, key := range keys {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%s\t%s\t%s\n", key.Name, key.Role, key.CreatedAt.UTC().Format(time.RFC3339),
			cmp.Or(strings.Join(key.Scopes, ","), "*"), cmp.Or(strings.Join(key.Queues, ","), "-"))
	}
	return err
}

func revokeKey(cmd *cobra.Command, args []string, in *installation) error {
	err := in.store.RevokeAPIKey(cmd.Context(), args[0])
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no key named %q: see `flowai apikey list`", args[0])
	} else if err != nil {
		return err
	}
	return in.audit(cmd, "revokeAPIKey", args[0], "")
}
