package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/password"
	"github.com/flowai/flowai/internal/roles/core/users"
	"github.com/flowai/flowai/internal/store"
)

func userCommand() *cobra.Command {
	user := users.NewUser{Capacity: new(0)}
	create := &cobra.Command{
		Use: "create EMAIL", Short: "Make a user, with a password from the terminal or standard input", Args: cobra.ExactArgs(1),
		RunE: withInstallation(mayCreate, func(cmd *cobra.Command, args []string, in *installation) error {
			mailbox, _, _ := strings.Cut(args[0], "@")
			user.Email, user.Name = args[0], cmp.Or(user.Name, mailbox)
			return createUser(cmd, in, user)
		}),
	}
	create.Flags().StringVar(&user.Name, "name", "", "what colleagues see (default: the address up to its @)")
	create.Flags().StringVar(&user.Role, "role", "", "admin, supervisor or attendant (default: admin if there is none yet, or else attendant)")
	create.Flags().IntVar(user.Capacity, "capacity", store.DefaultCapacity, "how many tickets they are given at a time")

	cmd := &cobra.Command{Use: "user", Short: "Manage the people who log in to the console"}
	cmd.AddCommand(create,
		&cobra.Command{Use: "password EMAIL", Short: "Give a user a new password, and log them out everywhere", Args: cobra.ExactArgs(1), RunE: withInstallation(mustExist, resetPassword)},
		&cobra.Command{Use: "list", Short: "List the users", Args: cobra.NoArgs, RunE: withInstallation(mustExist, listUsers)},
	)
	return cmd
}

func createUser(cmd *cobra.Command, in *installation, user users.NewUser) error {
	ctx := cmd.Context()
	if err := user.Check(); err != nil {
		return err
	}
	if _, err := in.store.UserByEmail(ctx, user.Email); err == nil {
		return fmt.Errorf("there is a user %s already; `flowai user password` resets their password", user.Email)
	}
	first, err := in.store.NeedsSetup(ctx)
	if err != nil {
		return err
	}
	if first {
		user.Role = cmp.Or(user.Role, store.RoleAdmin)
	}
	if user.Password, err = askPassword(cmd); err != nil {
		return err
	}
	row, err := user.Row(ctx, password.NewHasher())
	if err != nil {
		return err
	}
	if row, err = in.store.CreateUser(ctx, row); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s created, as %s\n", row.Email, row.Role)
	return in.audit(cmd, "createUser", row.Email, "role "+row.Role)
}

func resetPassword(cmd *cobra.Command, args []string, in *installation) error {
	ctx := cmd.Context()
	user, err := in.store.UserByEmail(ctx, args[0])
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no user %q: see `flowai user list`", args[0])
	} else if err != nil {
		return err
	}
	plain, err := askPassword(cmd)
	if err != nil {
		return err
	}
	hash, err := users.HashPassword(ctx, password.NewHasher(), plain, user.Email)
	if err != nil {
		return err
	}
	if _, _, err := in.store.ChangeUser(ctx, user.ID, store.UserChange{PasswordHash: &hash}); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s has a new password, and is logged out everywhere\n", user.Email)
	if user.Disabled {
		fmt.Fprintln(cmd.ErrOrStderr(), "this user is disabled, and cannot log in until an admin enables them")
	}
	return in.audit(cmd, "changeUser", user.Email, "password")
}

func listUsers(cmd *cobra.Command, _ []string, in *installation) error {
	const all = -1
	found, err := in.store.Users(cmd.Context(), "", all)
	for _, user := range found {
		standing := "active"
		if user.Disabled {
			standing = "disabled"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%s\t%s\n", user.Email, user.Role, standing, user.Name)
	}
	return err
}

// audit records a change made from the command line, under the name that the API has for it.
func (in *installation) audit(cmd *cobra.Command, action, target, detail string) error {
	if err := in.store.Audit(cmd.Context(), store.AuditEntry{Actor: "cli", Action: action, Target: target, Detail: detail}); err != nil {
		return fmt.Errorf("that is done, but the audit log lacks it: %w", err)
	}
	return nil
}
