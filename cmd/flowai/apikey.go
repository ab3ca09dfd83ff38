package main

import (
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/store"
)

var keyNameForm = regexp.MustCompile(`^[\pL\pN][\pL\pN ._@-]{0,63}$`)

func apikeyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "apikey", Short: "Manage the keys of the REST API"}
	cmd.AddCommand(
		&cobra.Command{Use: "create NAME", Short: "Make an admin's key and print it, this once", Args: cobra.ExactArgs(1), RunE: withInstallation(mayCreate, createKey)},
		&cobra.Command{Use: "list", Short: "List the keys' names", Args: cobra.NoArgs, RunE: withInstallation(mustExist, listKeys)},
		&cobra.Command{Use: "revoke NAME", Short: "Make a key stop working at once", Args: cobra.ExactArgs(1), RunE: withInstallation(mustExist, revokeKey)},
	)
	return cmd
}

func createKey(cmd *cobra.Command, args []string, in *installation) error {
	if !keyNameForm.MatchString(args[0]) {
		return errors.New("name a key with up to 64 letters, digits, spaces and . _ @ -")
	}
	secret, err := in.store.CreateAPIKey(cmd.Context(), args[0])
	if errors.Is(err, store.ErrNameTaken) {
		return fmt.Errorf("there is a key named %q already: choose another name, or revoke that key first", args[0])
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
	return err
}

func listKeys(cmd *cobra.Command, _ []string, in *installation) error {
	keys, err := in.store.APIKeys(cmd.Context())
	for _, key := range keys {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%s\n", key.Name, key.Role, key.CreatedAt.UTC().Format(time.RFC3339))
	}
	return err
}

func revokeKey(cmd *cobra.Command, args []string, in *installation) error {
	err := in.store.RevokeAPIKey(cmd.Context(), args[0])
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no key named %q: see `flowai apikey list`", args[0])
	}
	return err
}
