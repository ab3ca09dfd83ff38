//go:build unix

package testserver

import (
	"context"
	"crypto/rand"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

// Postgres is a PostgreSQL cluster with the methods Kill, Start, Freeze and Thaw.
type Postgres struct {
	server
	addr string
}

// StartPostgres creates and starts a cluster. It runs without fsync: what was
// committed still survives Kill, which does not take the system's cache with it.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	binary := findBinary(t, []string{"postgres"},
		"/usr/lib/postgresql/*/bin", "/usr/libexec/postgresql*", "/usr/pgsql-*/bin",
		"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin", "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin")
	binary, err := filepath.EvalSymlinks(binary) // the initdb of the same version lies beside it
	if err != nil {
		t.Fatal(err)
	}

	p := &Postgres{addr: FreeAddr(t)}
	host, port, _ := net.SplitHostPort(p.addr)
	owner := unprivilegedUser(t)
	p.server = server{t: t, dir: tempDirOwnedBy(t, owner), owner: owner, argv: []string{
		binary, "-D", "data", "-h", host, "-p", port, "-F",
		"-c", "unix_socket_directories=", "-c", "max_connections=300", "-c", "dynamic_shared_memory_type=mmap",
	}}
	p.answers = func() bool { return p.exec("SELECT 1") == nil }

	initdb := filepath.Join(filepath.Dir(binary), "initdb")
	create := p.command(initdb, "-D", "data", "-N", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C")
	if output, err := create.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	t.Cleanup(p.shutDown)
	p.Start()
	return p
}

// NewDatabase creates an empty UTF-8 database and returns its URL.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	if err := p.exec("CREATE DATABASE " + name + " TEMPLATE template0"); err != nil {
		t.Fatalf("create a database: %v", err)
	}
	return p.url(name)
}

func (p *Postgres) url(database string) string {
	return "postgres://postgres@" + p.addr + "/" + database + "?sslmode=disable"
}

func (p *Postgres) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgconn.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, statement).Close()
}

// shutDown is as quick as Kill, but lets PostgreSQL free its System V memory
// segment, of which a machine has few.
func (p *Postgres) shutDown() {
	if p.running() {
		p.Thaw()
		_ = syscall.Kill(p.pid, syscall.SIGQUIT)
		<-p.exited
	}
}

// unprivilegedUser returns nil unless this is root, whom PostgreSQL refuses.
func unprivilegedUser(t testing.TB) *syscall.Credential {
	t.Helper()
	if os.Geteuid() != 0 {
		return nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		if account, err := user.Lookup(name); err == nil {
			uid, _ := strconv.ParseInt(account.Uid, 10, 64)
			gid, _ := strconv.ParseInt(account.Gid, 10, 64)
			return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		}
	}
	t.Fatal("PostgreSQL does not run as root, and there is no user postgres or nobody: run `make test`")
	return nil
}

// tempDirOwnedBy avoids t.TempDir, whose parent only the current user may enter.
func tempDirOwnedBy(t testing.TB, owner *syscall.Credential) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "flowai-postgres-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if owner != nil {
		if err := os.Chown(dir, int(owner.Uid), int(owner.Gid)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
