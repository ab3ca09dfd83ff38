//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/labstack/echo/v4"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/choreo/topology"
	"github.com/flowai/flowai/internal/config"
	"github.com/flowai/flowai/internal/testserver"
)

// These tests keep the files of the deployments in step with the code. They start no proxy, container or unit.

const repository = "../../"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileText(name string) string { return string(must(os.ReadFile(repository + name))) }

// settingsOf loads what `flowai ARG...` would, in an environment.
func settingsOf(t *testing.T, environment []string, args ...string) config.Config {
	t.Helper()
	cmd, flags, err := newRoot().Find(args)
	if err == nil {
		err = cmd.ParseFlags(flags)
	}
	if err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Load(cmd.Flags(), environment, roleNames())
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestTheDeploymentsNameOnlyRealSettings(t *testing.T) {
	t.Parallel()
	// flowai ignores a variable that it does not know, so a misspelt one would pass unseen.
	reference := fileText("docs/settings.md")
	files := []string{repository + "Dockerfile", repository + "docs/operations.md"}
	for _, pattern := range []string{"configs/laptop/*", "configs/vm/*", "configs/split/[a-zA-Z]*", "docs/deploy-*.md"} {
		files = append(files, must(filepath.Glob(repository+pattern))...)
	}
	for _, file := range files {
		for _, name := range regexp.MustCompile(`FLOWAI_[A-Z_]+`).FindAllString(string(must(os.ReadFile(file))), -1) {
			if !strings.Contains(reference, "`"+name+"`") {
				t.Errorf("%s names %s, which is no setting", file, name)
			}
		}
	}
	settingsOf(t, nil, "run", "--config", repository+"configs/laptop/flowai.yaml")
}

func TestTheUnitAndItsProxyFitTheSettings(t *testing.T) {
	t.Parallel()
	unit := func(key string) string {
		return regexp.MustCompile(`(?m)^` + key + `=(.*)$`).FindStringSubmatch(fileText("configs/vm/flowai.service"))[1]
	}
	cfg := settingsOf(t, nil, strings.Fields(strings.Replace(unit("ExecStart"), "/etc/flowai/", repository+"configs/vm/", 1))[1:]...)
	if patience := must(time.ParseDuration(unit("TimeoutStopSec") + "s")); patience <= cfg.DrainTimeout+watchdogGrace {
		t.Errorf("systemd waits only %s", patience)
	}
	if writable := "/var/lib/" + unit("StateDirectory"); cfg.DataDir != writable {
		t.Errorf("the data is in %s, and the service can write only to %s", cfg.DataDir, writable)
	}
	for _, want := range []string{strings.TrimPrefix(cfg.PublicURL, "https://") + " {", "reverse_proxy " + cfg.HTTPAddr} {
		if !strings.Contains(fileText("configs/vm/Caddyfile"), want) {
			t.Errorf("the Caddyfile lacks %q", want)
		}
	}
}

func TestComposeRunsEveryRoleAsAServiceOfItsName(t *testing.T) {
	t.Parallel()
	var compose struct {
		Services map[string]struct {
			Command     []string
			Environment map[string]string
			Patience    time.Duration `yaml:"stop_grace_period"`
			Networks    map[string]map[string]string
		}
	}
	text := regexp.MustCompile(`\$\{[^}]*\}`).ReplaceAllString(fileText("configs/split/compose.yaml"), strings.Repeat("a", 64))
	if err := yaml.UnmarshalWithOptions([]byte(text), &compose, yaml.AllowDuplicateMapKey()); err != nil {
		t.Fatal(err)
	}
	addressOf := func(service string) string { return compose.Services[service].Networks["default"]["ipv4_address"] }
	for _, role := range roleNames() {
		service := compose.Services[role]
		var environment []string
		for name, value := range service.Environment {
			environment = append(environment, name+"="+value)
		}
		cfg := settingsOf(t, environment, service.Command...)
		if !slices.Equal(cfg.Roles, []string{role}) || service.Patience <= cfg.DrainTimeout+watchdogGrace {
			t.Errorf("%s runs %v, and is given %s to stop", role, cfg.Roles, service.Patience)
		}
		if len(cfg.TrustedProxies) != 1 || cfg.TrustedProxies[0].String() != addressOf("proxy")+"/32" {
			t.Errorf("%s trusts %v, and the proxy is at %s", role, cfg.TrustedProxies, addressOf("proxy"))
		}
		for _, sentinel := range []string{"sentinel-1", "sentinel-2", "sentinel-3"} {
			if address := addressOf(sentinel); address == "" || !strings.Contains(cfg.RedisURL, address+":26379") {
				t.Errorf("%s does not know %s", role, sentinel)
			}
		}
	}
}

func TestTheProxySendsEachRouteToARoleThatServesIt(t *testing.T) {
	t.Parallel()
	rules := regexp.MustCompile(`(?m)^\t@(\S+) path (.*)\n\treverse_proxy @\S+ (\S+):8080`).FindAllStringSubmatch(fileText("configs/split/Caddyfile"), -1)
	destination := func(route string) string {
		for _, rule := range rules {
			for pattern := range strings.FieldsSeq(rule[2]) {
				if start, open := strings.CutSuffix(pattern, "*"); route == pattern || open && strings.HasPrefix(route, start) {
					return rule[3]
				}
			}
		}
		return topology.RoleCore
	}
	servers := rolesByRoute(t)
	if len(servers) < 100 {
		t.Fatalf("found only %d routes", len(servers))
	}
	for route, roles := range servers {
		if !slices.Contains(roles, destination(route)) {
			t.Errorf("%s goes to %s, and is served by %v", route, destination(route), roles)
		}
	}
}

// rolesByRoute wires each role alone, and asks its router.
func rolesByRoute(t *testing.T) map[string][]string {
	cmd := newRoot()
	cmd.SetContext(t.Context())
	cmd.SetErr(io.Discard)
	p := must(openProcess(cmd, settingsOf(t, nil, "run", "--data-dir", t.TempDir(), "--http-addr", testserver.FreeAddr(t)), false))
	defer p.close()
	defer p.listener.Close()
	resources, servers := must(catalog.Load(t.Context(), p.store)), map[string][]string{}
	for _, role := range roleNames() {
		p.config.Roles = []string{role}
		router := echo.New()
		for _, add := range must(p.wire(t.Context(), resources)).Routes {
			add(router)
		}
		for _, route := range router.Routes() {
			servers[route.Path] = append(servers[route.Path], role)
		}
	}
	return servers
}
