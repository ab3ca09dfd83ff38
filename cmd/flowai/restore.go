package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/localredis"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

type restoring struct{ latest, check, ranSince bool }

func restoreCommand() *cobra.Command {
	var r restoring
	cmd := &cobra.Command{
		Use: "restore FILE", Short: "Fill an empty installation from a backup, on either database", Args: cobra.MaximumNArgs(1),
		Long: `Fill an empty installation from a backup, on either database.

The settings name the database, the Redis and the media store to fill, and give
the secret key that the backup was made with. FILE can be - for standard input.`,
		RunE: r.run,
	}
	cmd.Flags().BoolVar(&r.latest, "latest", false, "take the latest backup in FLOWAI_BACKUP_URL in place of FILE")
	cmd.Flags().BoolVar(&r.check, "check", false, "only check the backup and the secret key")
	cmd.Flags().BoolVar(&r.ranSince, "ran-since", false, "flowai was stopped for this backup, but has run since: send nothing that may have left")
	return cmd
}

func (r *restoring) run(cmd *cobra.Command, args []string) error {
	if r.latest == (len(args) == 1) {
		return errors.New("name one backup; write `flowai restore FILE` or `flowai restore --latest`")
	}
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	source, place, err := findBackup(cmd, cfg, args)
	if err != nil {
		return err
	}
	defer source.Close()
	archive, release, err := backup.OpenStream(source)
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	defer release()
	if err := checkKeys(cfg, archive); err != nil {
		return err
	}
	if err := archive.Verify(cmd.Context()); err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	described := fmt.Sprintf("%s, as of %s", describeContents(archive.Contents()), archive.BegunAt.Format("2006-01-02 15:04:05 MST"))
	if r.check {
		fmt.Fprintf(cmd.OutOrStdout(), "%s is whole, and the secret key fits. It has %s.\n", place, described)
		return nil
	}
	restored, err := r.restore(cmd, cfg, archive, place)
	if err != nil {
		return explainRestore(cfg, err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Restored %s.\n", described)
	tellOfRestore(cmd.OutOrStdout(), archive, restored)
	return nil
}

func findBackup(cmd *cobra.Command, cfg config.Config, args []string) (source io.ReadCloser, place string, err error) {
	switch {
	case len(args) == 0:
		return openLatest(cmd.Context(), cfg.Backup.URL)
	case args[0] == "-":
		return io.NopCloser(cmd.InOrStdin()), "standard input", nil
	}
	if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
		return nil, "", fmt.Errorf("%s is a folder; name a backup in it, or write `flowai restore --latest --backup-url %[1]s`", args[0])
	}
	source, err = os.Open(args[0])
	return source, args[0], err
}

func openLatest(ctx context.Context, location string) (source io.ReadCloser, place string, err error) {
	if location == "" {
		return nil, "", errors.New("--latest needs FLOWAI_BACKUP_URL")
	}
	shelf, err := blob.NewShelf(location, time.Now)
	if err != nil {
		return nil, "", err
	}
	found, err := backup.List(ctx, shelf, "")
	switch {
	case err != nil:
		return nil, "", err
	case len(found) == 0:
		return nil, "", fmt.Errorf("there is no backup in %s", shelf.Place(""))
	case slices.ContainsFunc(found, func(b backup.Shelved) bool { return b.Tag != found[0].Tag }):
		return nil, "", fmt.Errorf("%s has the backups of more than one installation; name the file that you want", shelf.Place(""))
	}
	name := found[len(found)-1].Name
	source, err = shelf.Open(ctx, name)
	return source, shelf.Place(name), err
}

// checkKeys makes no key up: a new one could never fit.
func checkKeys(cfg config.Config, archive *backup.Archive) error {
	keys, err := cfg.PreviousKeys()
	if err != nil {
		return err
	}
	if hasKey(cfg) {
		key, err := cfg.Key()
		if keys = append([][]byte{key}, keys...); err != nil {
			return err
		}
	}
	if err = archive.CheckKeys(keys); err == nil {
		return nil
	} else if cfg.KeyFile() != "" {
		return fmt.Errorf("%w; copy the old secret.key to %s, or set FLOWAI_SECRET_KEY", err, cfg.KeyFile())
	}
	return fmt.Errorf("%w; set it as FLOWAI_SECRET_KEY or, if it has been rotated since, in FLOWAI_PREVIOUS_SECRET_KEYS", err)
}

func (r *restoring) restore(cmd *cobra.Command, cfg config.Config, archive *backup.Archive, place string) (restored backup.Restored, err error) {
	if _, running := localredis.Find(cfg.DataDir); running && cfg.RedisURL == "" {
		return restored, backup.ErrInUse
	}
	media, err := openBlobs(cfg)
	if bucket, isBucket := media.(*blob.S3); isBucket && archive.Contents().Files > 0 {
		err = bucket.Check(cmd.Context())
	}
	if err != nil {
		return restored, err
	}
	in, err := openStore(cmd, cfg, store.Options{KeepSchema: true})
	if err != nil {
		return restored, err
	}
	defer in.store.Close()
	bus, release, err := in.openUnpaired(cmd.Context())
	if err != nil {
		return restored, err
	}
	defer release()
	if restored, err = (backup.Target{Store: in.store, Bus: bus, Media: media, RanSince: r.ranSince}).Restore(cmd.Context(), archive); err != nil {
		return restored, err
	}
	return restored, in.audit(cmd, "restore", place, "backup of "+archive.BegunAt.Format(time.RFC3339))
}

func explainRestore(cfg config.Config, err error) error {
	_, isFile := sqliteFile(cfg)
	switch {
	case errors.Is(err, backup.ErrInUse):
		return fmt.Errorf("cannot restore while %w; stop it, and name an empty database and Redis", err)
	case errors.Is(err, backup.ErrDatabaseNotEmpty) && isFile:
		return fmt.Errorf("%w; restore into a new FLOWAI_DATA_DIR, or move this one away", err)
	case errors.Is(err, backup.ErrDatabaseNotEmpty):
		return fmt.Errorf("%w; create a new one, and name it with FLOWAI_DATABASE_URL", err)
	case errors.Is(err, backup.ErrRedisNotEmpty) && cfg.RedisURL == "":
		return fmt.Errorf("the embedded %w; restore with a new FLOWAI_DATA_DIR", err)
	case errors.Is(err, backup.ErrRedisNotEmpty):
		return fmt.Errorf("%w; name another with FLOWAI_REDIS_URL, or give this installation a new FLOWAI_REDIS_PREFIX", err)
	}
	return err
}

func tellOfRestore(w io.Writer, archive *backup.Archive, restored backup.Restored) {
	if restored.Careful {
		fmt.Fprintln(w, "All that happened after the backup is lost. Replies that were on their way will not be sent, as they may have left.")
	} else {
		fmt.Fprintln(w, "flowai was stopped for this backup, so its work in flight will go on. If it has run since, restore anew with --ran-since.")
	}
	for _, name := range restored.Paused {
		fmt.Fprintf(w, "The campaign %q is paused: some who are pending may have been written to since.\n", name)
	}
	if !archive.Contents().Media {
		fmt.Fprintln(w, "The backup has no media: bring the folder or the bucket along yourself.")
	}
	fmt.Fprintln(w, "Make sure that the old installation is stopped, then start this one with `flowai run`.")
}
