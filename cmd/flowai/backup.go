package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/flowai/flowai/internal/backup"
	"github.com/flowai/flowai/internal/choreo"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/store"
	"github.com/flowai/flowai/internal/store/blob"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup [FILE]", Short: "Write the database, live sessions and media to one file", Args: cobra.MaximumNArgs(1),
		Long: `Write the database, live sessions and media to one file, whether flowai is running or not.

FILE can be a folder, or - for standard output. Without it, the backup goes to
FLOWAI_BACKUP_URL or, if that is not set, to this folder.

The secret key is not in the backup, and a restore needs it.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			in, err := openAsItIs(cmd, cfg)
			if err != nil {
				return err
			}
			defer in.store.Close()
			return backUp(cmd, in, strings.Join(args, ""))
		},
	}
}

// openAsItIs does not migrate, so that the backup before an upgrade can be made with either release.
func openAsItIs(cmd *cobra.Command, cfg config.Config) (*installation, error) {
	if err := requireDatabase(cfg); err != nil {
		return nil, err
	}
	if !hasKey(cfg) {
		return nil, fmt.Errorf("there is no secret key at %s; set FLOWAI_SECRET_KEY as it is set for the server", cfg.KeyFile())
	}
	in, err := openStore(cmd, cfg, store.Options{KeepSchema: true})
	if err != nil {
		return nil, err
	}
	migrated, err := in.store.HasSchema(cmd.Context())
	if err == nil && !migrated {
		err = errors.New("flowai has never used this database; check FLOWAI_DATABASE_URL")
	}
	if err == nil {
		in.id, err = in.store.InstallationID(cmd.Context())
	}
	if err != nil {
		return nil, errors.Join(err, in.store.Close())
	}
	return in, nil
}

// hasKey reports whether cfg.Key would find one, rather than make one up.
func hasKey(cfg config.Config) bool {
	_, err := os.Stat(cfg.KeyFile())
	return cfg.KeyFile() == "" || !errors.Is(err, fs.ErrNotExist)
}

func (in *installation) backupSource(bus *choreo.Bus) (source backup.Source, err error) {
	source = backup.Source{Installation: in.id, Store: in.store, Bus: bus, Version: buildVersion(), Now: time.Now}
	if in.config.Backup.Media {
		source.Media, err = openBlobs(in.config)
	}
	return source, err
}

func backUp(cmd *cobra.Command, in *installation, file string) error {
	ctx := cmd.Context()
	bus, release, err := in.openOwnRedis(ctx)
	if err != nil {
		return err
	}
	defer release()
	source, err := in.backupSource(bus)
	if err != nil {
		return err
	}
	var taken backup.Taken
	place := "standard output"
	if file == "-" {
		taken, err = backUpToOutput(ctx, source, cmd.OutOrStdout())
	} else if taken, place, err = backUpToShelf(ctx, source, in.config.Backup, file); err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), place)
	}
	if err != nil {
		return err
	}
	if used, _ := in.store.IsProduction(ctx); used && bus == nil {
		taken.Warnings = append(taken.Warnings, "it has no sessions, as this Redis is empty; check FLOWAI_REDIS_URL, FLOWAI_REDIS_PREFIX and FLOWAI_DATA_DIR")
	}
	tellOfBackup(cmd.ErrOrStderr(), in.config, taken)
	return in.audit(cmd, "backup", place, "")
}

func backUpToOutput(ctx context.Context, source backup.Source, output io.Writer) (backup.Taken, error) {
	if file, isFile := output.(*os.File); isFile && isatty.IsTerminal(file.Fd()) {
		return backup.Taken{}, errors.New("standard output is a terminal; send it to a file or another program")
	}
	taken, err := source.Write(ctx, output)
	if err != nil {
		return taken, err
	}
	return taken, source.Store.NoteBackup(ctx, taken.BegunAt)
}

func backUpToShelf(ctx context.Context, source backup.Source, settings config.Backup, file string) (taken backup.Taken, place string, err error) {
	location, name := settings.URL, backup.Name(source.Installation, time.Now())
	switch info, err := os.Stat(file); {
	case file == "" && location != "":
	case strings.Contains(file, "://"):
		return taken, "", errors.New("name a bucket with FLOWAI_BACKUP_URL, since other users can read a command line")
	case file == "" || err == nil && info.IsDir() || os.IsPathSeparator(file[len(file)-1]):
		location = filepath.Clean(file)
	case err == nil && !replaceable(file, info):
		return taken, "", fmt.Errorf("%s exists and is not a backup; choose another name", file)
	default:
		location, name = filepath.Dir(file), filepath.Base(file)
	}
	shelf, err := blob.NewShelf(location, time.Now)
	if err != nil {
		return taken, "", err
	}
	if taken, err = source.Shelve(ctx, shelf, name); err == nil && file == "" && settings.URL != "" {
		err = backup.Prune(ctx, shelf, source.Installation, name, settings.Keep)
	}
	return taken, shelf.Place(name), err
}

// replaceable is true of an empty file and of a backup, even a damaged one.
func replaceable(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = backup.Open(file, info.Size())
	return info.Size() == 0 || !errors.Is(err, backup.ErrNotABackup)
}

func tellOfBackup(w io.Writer, cfg config.Config, taken backup.Taken) {
	state := "flowai was stopped, so a restore will be exact."
	if taken.Live {
		state = "flowai was running. To move an installation, stop it and back it up again."
	}
	fmt.Fprintf(w, "Backed up %s.\n%s\n", describeContents(taken.Contents()), state)
	for _, warning := range taken.Warnings {
		fmt.Fprintf(w, "WARNING: %s.\n", warning)
	}
	where := "FLOWAI_SECRET_KEY"
	if cfg.KeyFile() != "" {
		where = cfg.KeyFile()
	}
	if len(taken.Keys) > 1 {
		where += " and of the previous keys"
	}
	fmt.Fprintf(w, "THE SECRET KEY IS NOT IN THE BACKUP, and a restore needs it: keep a copy of %s in another place.\n", where)
}

func describeContents(c backup.Contents) string {
	files := "no media"
	if c.Media {
		files = counted(int(c.Files), "file")
	}
	return fmt.Sprintf("%s (%s), %s, %s in flight and %s", counted(int(c.Rows), "row"), counted(int(c.Messages), "message"),
		counted(int(c.Sessions), "session"), counted(int(c.Entries), "event"), files)
}

// scheduleBackups adds the schedule to the core, if there is one.
func (w *wiring) scheduleBackups() error {
	settings := w.config.Backup
	if !settings.Scheduled() {
		return nil
	}
	source, err := w.backupSource(w.bus)
	shelf, badShelf := blob.NewShelf(settings.URL, time.Now)
	zone, badZone := report.Zone(w.config.Timezone)
	scheduler := &backup.Scheduler{
		Source: source, Shelf: shelf, Keep: settings.Keep, Log: w.log,
		Next: func(last time.Time) time.Time { return settings.Schedule.Next(last.In(zone)) },
	}
	w.Background = append(w.Background, scheduler.Run)
	return errors.Join(err, badShelf, badZone)
}
