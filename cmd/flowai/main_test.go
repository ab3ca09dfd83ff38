//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/flowai/flowai/internal/testserver"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"flowai": main}) }

// TestCommands runs each script in testdata, in a folder of its own. Beside
// testscript's commands, a script has these:
//
//	refuses PATTERN ARG...   flowai ARG... fails, and all that it prints is one line that matches
//	ready                    waits for the flowai at $FLOWAI_HTTP_ADDR
//	api KEYFILE PATH         prints the status and the body of a GET
//	redis ARG...             starts a Redis, at $REDIS_ADDR
//	postgres                 starts a PostgreSQL, with an empty database at $POSTGRES_URL
func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", Setup: setUp, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"refuses": refuses, "ready": ready, "api": api,
			"redis": func(ts *testscript.TestScript, _ bool, args []string) {
				address := strings.TrimPrefix(testserver.StartRedis(testOf(ts), args...).URL(), "redis://")
				ts.Setenv("REDIS_ADDR", address)
			},
			"postgres": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("POSTGRES_URL", testserver.StartPostgres(testOf(ts)).NewDatabase(testOf(ts)))
			},
		},
	})
}

type testKey struct{}

func testOf(ts *testscript.TestScript) testing.TB { return ts.Value(testKey{}).(testing.TB) }

func setUp(env *testscript.Env) error {
	t := env.T().(testing.TB)
	env.Values[testKey{}] = t
	meta := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("a request left for Meta: %s", r.URL)
	}))
	t.Cleanup(meta.Close)
	env.Setenv("FLOWAI_META_GRAPH_URL", meta.URL)
	env.Setenv("FLOWAI_HTTP_ADDR", testserver.FreeAddr(t))
	env.Setenv("FLOWAI_ALERT_INTERVAL", "1h") // or a slow run would ask Meta about its tokens
	env.Setenv("BUSY_ADDR", meta.Listener.Addr().String())
	env.Setenv("FREE_ADDR", testserver.FreeAddr(t))
	env.Setenv("KEY_A", strings.Repeat("a", 64))
	env.Setenv("KEY_B", strings.Repeat("b", 64))
	// Under the race detector, a process would otherwise idle for a second as it exits.
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	flowai, err := exec.LookPath("flowai")
	if err != nil {
		return err
	}
	env.Setenv("PATH_WITHOUT_REDIS", filepath.Dir(flowai))
	return os.WriteFile(filepath.Join(env.WorkDir, "ctrl-d"), []byte{4}, 0o600)
}

// scriptPassword is in every URL of the scripts that has one.
const scriptPassword = "hunter2"

func refuses(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("flowai", args[1:]...)
	output := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	line, rest, _ := strings.Cut(ts.ReadFile("stderr"), "\n")
	if err == nil || rest != "" || ts.ReadFile("stdout") != "" || !regexp.MustCompile(args[0]).MatchString(line) {
		ts.Fatalf("want a failure and one line that matches %s; got %v and:\n%s", args[0], err, output)
	}
	if strings.Contains(output, scriptPassword) {
		ts.Fatalf("it shows the password")
	}
}

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}

func get(ts *testscript.TestScript, path, key string) (status int, body []byte, err error) {
	request, err := http.NewRequest(http.MethodGet, "http://"+ts.Getenv("FLOWAI_HTTP_ADDR")+path, nil)
	ts.Check(err)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return response.StatusCode, body, err
}

func ready(ts *testscript.TestScript, _ bool, _ []string) {
	testserver.Eventually(testOf(ts), "flowai to be ready", func() bool {
		status, _, _ := get(ts, "/readyz", "")
		return status == http.StatusOK
	})
}

func api(ts *testscript.TestScript, _ bool, args []string) {
	status, body, err := get(ts, args[1], strings.TrimSpace(ts.ReadFile(args[0])))
	ts.Check(err)
	fmt.Fprintf(ts.Stdout(), "%d %s", status, body)
}
