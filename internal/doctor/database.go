package doctor

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/store"
)

// database has a store only if it answered.
type database struct {
	store.Server
	store *store.Store
	err   error
	// resources are nil if resourcesErr says why, or there is no data.
	resources    *catalog.Catalog
	resourcesErr error
}

func (e *exam) openDatabase(ctx context.Context) (d database) {
	s, err := store.Inspect(ctx, store.Options{URL: e.Config.DatabaseURL, Key: e.key.orAny(), PreviousKeys: e.key.previous, Now: e.Now})
	if err != nil {
		return database{err: err}
	}
	if d.Server, err = s.Server(ctx); err != nil {
		return database{err: errors.Join(err, s.Close())}
	}
	if d.store = s; d.Schema > 0 {
		if d.resources, d.resourcesErr = catalog.Load(ctx, s); d.resourcesErr != nil {
			d.resources = nil
		}
	}
	return d
}

func (e *exam) sqliteFile() (path string, isFile bool) {
	return strings.CutPrefix(e.Config.DatabaseURL, "sqlite://")
}

func (e *exam) needDatabase() string {
	if e.database.err != nil {
		return "needs the database"
	}
	return ""
}

func (e *exam) needData() string {
	if e.database.Schema == 0 {
		return "needs the database"
	}
	return ""
}

func (e *exam) needSecrets() string {
	if errors.Is(e.database.resourcesErr, store.ErrWrongKey) {
		return "needs the secret key"
	}
	return ""
}

const remedyUnused = "If this installation is new, `flowai apply` or `flowai run` sets it up. Otherwise name yours with FLOWAI_DATA_DIR or FLOWAI_DATABASE_URL."

func (e *exam) checkDatabase(context.Context) Report {
	d := e.database
	switch file, isFile := e.sqliteFile(); {
	case isFile && errors.Is(d.err, fs.ErrNotExist):
		return say(Failure, "there is no database at %s", file).remedy(remedyUnused)
	case isFile && d.err != nil:
		return say(Failure, "%s cannot be read: %s", file, e.Cause(d.err)).remedy("Run this as the user that runs flowai. If the file is damaged, use `flowai restore`.")
	case isFile:
		return say(OK, "%s, in %s", d.Version, file)
	case d.err != nil:
		return say(Failure, "PostgreSQL cannot be used: %s", e.Cause(d.err)).remedy("See that it runs, and check the host, the name and the password in FLOWAI_DATABASE_URL.")
	case d.Postgres["transaction_read_only"] == "on":
		return say(Failure, "%s is read-only", d.Version).remedy("Point FLOWAI_DATABASE_URL at the primary, not a standby, and turn default_transaction_read_only off.")
	case d.FreeConnections < store.ConnectionsPerProcess:
		return say(Warning, "%s has room for only %d more connections", d.Version, max(d.FreeConnections, 0)).
			remedy("Raise max_connections: each process of flowai opens up to %d.", store.ConnectionsPerProcess)
	}
	return say(OK, "%s answers, with room for %d more connections", d.Version, d.FreeConnections)
}

func (e *exam) checkSafety(ctx context.Context) (report Report) {
	if e.database.Postgres == nil {
		return e.checkFile(ctx)
	}
	for _, setting := range []struct {
		name, risk string
		level      Level
	}{
		{"fsync", "a power cut can corrupt the database", Failure},
		{"synchronous_commit", "a crash can lose messages that have already left Redis", Failure},
		{"full_page_writes", "a power cut can corrupt the database, unless its file system never tears a page", Warning},
	} {
		if e.database.Postgres[setting.name] == "off" {
			report = append(report, say(setting.level, "%s is off: %s", setting.name, setting.risk).
				remedy("Turn it on where it was turned off: postgresql.conf, the server's command line, the database or the role.")...)
		}
	}
	return report.orElse("every commit is synced to disk")
}

func (e *exam) checkFile(ctx context.Context) Report {
	damage, err := e.database.store.Damage(ctx)
	if err != nil {
		return say(Skipped, "the file was not read through within %s; allow more with --timeout", e.Timeout)
	}
	if damage != "" {
		return say(Failure, "the file is damaged: %s", damage).remedy("Stop flowai, keep a copy of the file, and use `flowai restore`.")
	}
	return say(OK, "the file is sound")
}

func (e *exam) checkSchema(context.Context) Report {
	switch d := e.database; {
	case d.Schema == 0:
		return say(Failure, "the database holds nothing of flowai").remedy(remedyUnused)
	case d.Schema > d.KnownSchema:
		return say(Failure, "the schema is at version %d, and this flowai knows only %d", d.Schema, d.KnownSchema).remedy("Run the newer flowai that has used this database.")
	case d.Schema < d.KnownSchema:
		return say(Warning, "the schema is at version %d, and this flowai will move it to %d", d.Schema, d.KnownSchema).
			remedy("Make a backup before you start it: the older release will then refuse the database.")
	}
	return say(OK, "the schema is at version %d, as this flowai wants", e.database.Schema)
}
