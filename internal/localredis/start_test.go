//go:build unix

package localredis

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/testserver"
)

// hostDirVariable turns the test binary into a host of Redis that a test can kill.
const hostDirVariable = "LOCALREDIS_TEST_HOST_DIR"

func TestMain(m *testing.M) {
	dir := os.Getenv(hostDirVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	server, err := Start(context.Background(), dir, zap.NewNop())
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = server.Close()
}

func TestDataSurvivesARestartInAnyFolder(t *testing.T) {
	t.Parallel()
	for name, folder := range map[string]string{"odd": "a b#ç%?", "long": strings.Repeat("x", 2*maxSocketPath)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), folder)
			server := start(t, dir)
			must(t, connect(t, server.URL()).Set(t.Context(), "key", "kept", 0).Err())
			if url, ok := Find(dir); !ok || url != server.URL() {
				t.Errorf("Find: %q, %t", url, ok)
			}
			must(t, server.Close())
			if url, ok := Find(dir); ok {
				t.Errorf("Find after Close: %q", url)
			}
			wantKept(t, connect(t, start(t, dir).URL()))
		})
	}
}

func TestServerIsDurableAndPrivate(t *testing.T) {
	t.Parallel()
	client := connect(t, start(t, t.TempDir()).URL())
	for name, want := range map[string]string{
		"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction", "port": "0", "unixsocketperm": "600",
	} {
		if got := client.ConfigGet(t.Context(), name).Val()[name]; got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if group, err := syscall.Getpgid(pidOf(client)); err != nil || group == syscall.Getpgrp() {
		t.Errorf("Ctrl-C would reach Redis: group %d, %v", group, err)
	}
}

func TestServerIsRestartedAfterItOrItsWatchdogDies(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	server, err := Start(ctx, t.TempDir(), zap.NewNop())
	must(t, err)
	defer server.Close()
	cancel() // it bounds only the start
	client := connect(t, server.URL())
	must(t, client.Set(t.Context(), "key", "kept", 0).Err())

	for _, killWatchdog := range []bool{false, true} {
		old := pidOf(client)
		victim, err := syscall.Getpgid(old)
		if err != nil || old == 0 {
			t.Fatalf("Redis has pid %d: %v", old, err)
		}
		if !killWatchdog {
			victim = old
		}
		must(t, syscall.Kill(victim, syscall.SIGKILL))
		testserver.Eventually(t, "a new Redis", func() bool {
			pid := pidOf(client)
			return pid != 0 && pid != old && client.Ping(t.Context()).Err() == nil
		})
		wantKept(t, client)
	}
}

func TestServerDiesWithAKilledHost(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"running": syscall.SIGCONT, "frozen": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			host := exec.Command(os.Args[0])
			host.Env, host.Stderr = append(os.Environ(), hostDirVariable+"="+dir), os.Stderr
			input, err := host.StdinPipe()
			must(t, err)
			defer input.Close()
			output, err := host.StdoutPipe()
			must(t, err)
			must(t, host.Start())
			url, err := bufio.NewReader(output).ReadString('\n')
			must(t, err)
			client := connect(t, strings.TrimSpace(url))
			must(t, client.Set(t.Context(), "key", "kept", 0).Err())
			pid := pidOf(client)
			if pid == 0 {
				t.Fatal("Redis does not tell its pid")
			}
			must(t, syscall.Kill(pid, signal))

			must(t, host.Process.Kill())
			_ = host.Wait()

			// Redis holds the lock, so a free lock shows that it is gone.
			testserver.Eventually(t, "the folder to be free", func() bool {
				_, running := Find(dir)
				return !running
			})
			wantKept(t, connect(t, start(t, dir).URL()))
		})
	}
}

func TestRedisItselfHoldsTheFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	binary, err := findBinary(t.Context())
	must(t, err)
	folder, err := acquireFolder(t.Context(), dir)
	must(t, err)
	orphan, err := startProcess(binary, folder)
	must(t, err)
	defer orphan.stop()
	must(t, folder.release())

	if _, err := Start(t.Context(), dir, zap.NewNop()); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
}

func TestAFailedStartSaysWhyAndFreesTheFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, start(t, dir).Close())
	logs := filepath.Join(dir, folderName, "appendonlydir")
	must(t, os.WriteFile(filepath.Join(logs, "appendonly.aof.manifest"), []byte("damaged\n"), 0o600))

	if _, err := Start(t.Context(), dir, zap.NewNop()); err == nil || !strings.Contains(err.Error(), "manifest") {
		t.Fatalf("got %v", err)
	}
	must(t, os.RemoveAll(logs))
	start(t, dir)
}

func TestAMissingOrOldProgramIsNotInstalled(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	if _, err := Start(t.Context(), t.TempDir(), zap.NewNop()); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("with none: %v", err)
	}
	must(t, os.WriteFile(filepath.Join(bin, "redis-server"), []byte("#!/bin/sh\necho Redis server v=6.2.1 bits=64\n"), 0o700))
	if _, err := Start(t.Context(), t.TempDir(), zap.NewNop()); !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "6.2.1") {
		t.Errorf("with an old one: %v", err)
	}
}

func start(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), dir, zap.NewNop())
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	return server
}

// pidOf returns 0 while Redis is down.
func pidOf(client *redis.Client) int {
	pid, _ := strconv.Atoi(client.InfoMap(context.Background(), "server").Item("Server", "process_id"))
	return pid
}

func wantKept(t *testing.T, client *redis.Client) {
	t.Helper()
	if got, err := client.Get(t.Context(), "key").Result(); got != "kept" {
		t.Errorf("the key holds %q: %v", got, err)
	}
}
