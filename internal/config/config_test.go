package config

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

// digitKey is a valid key that YAML would take for a number.
const digitKey = "0123456789012345678901234567890123456789012345678901234567890123"

type input struct {
	args, env []string
	file      string
}

func (in input) load(t *testing.T) (Config, error) {
	t.Helper()
	if in.file != "" {
		t.Chdir(t.TempDir())
		if err := os.WriteFile("flowai.yaml", []byte(in.file), 0o600); err != nil {
			t.Fatal(err)
		}
		in.env = append(in.env, "FLOWAI_CONFIG=flowai.yaml")
	}
	flags := pflag.NewFlagSet("flowai", pflag.ContinueOnError)
	AddFlags(flags)
	AddRolesFlag(flags)
	if err := flags.Parse(in.args); err != nil {
		t.Fatal(err)
	}
	return Load(flags, in.env, []string{"meta-api", "engine", "core"})
}

func TestLoad(t *testing.T) {
	tests := map[string]struct {
		in     input
		change func(*Config)
	}{
		"defaults":         {input{}, func(*Config) {}},
		"only comments":    {input{file: "# nothing yet\n"}, func(*Config) {}},
		"unknown variable": {input{env: []string{"FLOWAI_COLOUR=x"}}, func(*Config) {}},
		"a model's key alone means OpenAI": {
			input{env: []string{"FLOWAI_LLM_API_KEY=x"}},
			func(c *Config) { c.LLM.APIKey, c.LLM.BaseURL = "x", "https://api.openai.com/v1" },
		},
		"flags over environment over file": {
			input{
				args: []string{"--http-addr=:1"},
				env:  []string{"FLOWAI_HTTP_ADDR=:2", "FLOWAI_CHOREO_LEASE=2s", "FLOWAI_LOG_LEVEL="},
				file: "httpAddr: ':3'\nchoreoLease: 3s\nlogLevel: debug\n",
			},
			func(c *Config) { c.HTTPAddr, c.Lease, c.LogLevel = ":1", 2*time.Second, "debug" },
		},
		"an empty flag restores the default": {
			input{args: []string{"--redis-url="}, env: []string{"FLOWAI_REDIS_URL=redis://cache"}}, func(*Config) {},
		},
		"the database follows the data folder": {
			input{args: []string{"--data-dir=my data"}},
			func(c *Config) {
				c.DataDir, c.DatabaseURL = "my data", "sqlite://"+filepath.Join("my data", "flowai.db")
			},
		},
		"a list of roles, in the known order": {
			input{file: "roles: [core, engine, core]\nredisUrl: unix:///run/redis.sock\n"},
			func(c *Config) { c.Roles, c.RedisURL = []string{"engine", "core"}, "unix:///run/redis.sock" },
		},
		"every role by name is no subset": {input{args: []string{"--roles=core, engine,meta-api"}}, func(*Config) {}},
		"PostgreSQL with a key of digits": {
			input{file: "databaseUrl: postgresql://u:p%2Fw@db/flowai\nsecretKey: " + digitKey},
			func(c *Config) {
				c.DatabaseURL = "postgresql://u:p%2Fw@db/flowai"
				c.SecretKey, _ = hex.DecodeString(digitKey)
			},
		},
		"a file saved on Windows": {
			input{file: "\ufeffpublicUrl: https://bot.example/\r\n# comment\r\nredisPrefix: 'a:'\r\n"},
			func(c *Config) { c.PublicURL, c.RedisPrefix = "https://bot.example", "a:" },
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			want := Config{
				HTTPAddr: "127.0.0.1:8080", DataDir: "./flowai-data", DatabaseURL: "sqlite://" + filepath.Join("flowai-data", "flowai.db"),
				Lease: 10 * time.Second, SessionTTL: 72 * time.Hour, DrainTimeout: 25 * time.Second,
				MetaGraphURL: "https://graph.facebook.com", InstagramGraphURL: "https://graph.instagram.com",
				ResendAfter: 10 * time.Second, RecordRetention: 720 * time.Hour, Timezone: "America/Sao_Paulo", Alerts: Alerts{Interval: 15 * time.Second, Lag: 2 * time.Minute},
				Backup:   Backup{Schedule: Schedule{Daily: true, Hour: 3}, Keep: 7, Media: true},
				LLM:      LLM{API: "responses", TranscriptionModel: "gpt-4o-mini-transcribe", DailyLimit: 100, Summaries: true},
				LogLevel: "info", LogFormat: "json", Roles: []string{"meta-api", "engine", "core"},
			}
			test.change(&want)
			got, err := test.in.load(t)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestToolAllowIsAList(t *testing.T) {
	for _, in := range []input{
		{env: []string{"FLOWAI_TOOL_ALLOW=erp.internal:8080, 10.1.0.0/16,::1"}},
		{file: `toolAllow: ["erp.internal:8080", 10.1.0.0/16, "::1"]`},
	} {
		got, err := in.load(t)
		if diff := cmp.Diff([]string{"erp.internal:8080", "10.1.0.0/16", "::1"}, got.ToolAllow); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestLoadReportsEveryProblemAndNoSecret(t *testing.T) {
	const secret = "hunter2"
	env := func(entries ...string) input { return input{env: entries} }
	tests := map[string]struct {
		in   input
		want []string // how each line starts
	}{
		"all sources at once": {
			input{
				args: []string{"--http-addr=8080", "--roles=agent,engine"},
				env:  []string{"FLOWAI_CHOREO_LEASE=50ms", "FLOWAI_DATABASE_URL=postgres://db/flowai"},
				file: "# comment\r\n\r\nlog_level: info\r\nlogFormat: xml\r\ncolour: blue\r\n",
			},
			[]string{
				"flowai.yaml:3: log_level: unknown setting; write logLevel",
				"flowai.yaml:5: colour: unknown setting",
				"--http-addr: write host:port",
				"FLOWAI_CHOREO_LEASE: 50ms is too short; use at least 200ms",
				"flowai.yaml:4: logFormat: use one of json, text",
				`--roles: unknown role "agent"; use all, or any of meta-api, engine, core`,
				"FLOWAI_SECRET_KEY: required with PostgreSQL",
			},
		},
		"subset without Redis": {env("FLOWAI_ROLES=engine"), []string{"FLOWAI_REDIS_URL: a subset of roles"}},
		"subset with a bad Redis URL": {
			env("FLOWAI_ROLES=engine", "FLOWAI_REDIS_URL=:"+secret+"@cache"), []string{"FLOWAI_REDIS_URL: start the URL with"},
		},
		"bad key": {
			env("FLOWAI_DATABASE_URL=postgres://db/x", "FLOWAI_SECRET_KEY="+secret), []string{"FLOWAI_SECRET_KEY: write exactly 64"},
		},
		"unparsable URL":       {env("FLOWAI_DATABASE_URL=postgres://u:" + secret + "%@db/x"), []string{"FLOWAI_DATABASE_URL: not a valid URL"}},
		"slash in a password":  {env("FLOWAI_DATABASE_URL=postgres://u:1/" + secret + "@db/x"), []string{"FLOWAI_DATABASE_URL: not a valid URL"}},
		"SQLite with no path":  {env("FLOWAI_DATABASE_URL=sqlite://"), []string{"FLOWAI_DATABASE_URL: add the file's path"}},
		"named Redis database": {env("FLOWAI_REDIS_URL=redis://:" + secret + "@cache/main"), []string{"FLOWAI_REDIS_URL: write a host"}},
		"relative socket":      {env("FLOWAI_REDIS_URL=unix://redis.sock"), []string{"FLOWAI_REDIS_URL: write the socket's absolute path"}},
		"Graph version":        {env("FLOWAI_META_GRAPH_URL=https://graph.example/v26.0/"), []string{"FLOWAI_META_GRAPH_URL: remove the version"}},
		"user in a public URL": {env("FLOWAI_PUBLIC_URL=https://u:" + secret + "@bot.example"), []string{"FLOWAI_PUBLIC_URL: write a host"}},
		"URL as a host":        {env("FLOWAI_TOOL_ALLOW=erp, http://u:" + secret + "@erp"), []string{"FLOWAI_TOOL_ALLOW: entry 2: write hosts"}},
		"bad network":          {env("FLOWAI_TOOL_ALLOW=10.0.0.0/33"), []string{"FLOWAI_TOOL_ALLOW: entry 1: write hosts"}},
		"half of e-mail":       {env("FLOWAI_ALERT_SMTP_URL=smtp://u:" + secret + "@mail"), []string{"FLOWAI_ALERT_EMAIL_FROM: alerts by e-mail need", "FLOWAI_ALERT_EMAIL_TO: alerts"}},
		"bad e-mail": {
			input{
				args: []string{"--alert-email-from=a@b.c\r\nBcc: d@e.f", "--alert-email-to=ana"},
				env:  []string{"FLOWAI_ALERT_SMTP_URL=smtp://u:" + secret + "@mail?tls=off"},
			},
			[]string{"FLOWAI_ALERT_SMTP_URL: tls=off would send the password", "--alert-email-from: write one", "--alert-email-to: write e-mail addresses"},
		},
		"bad alert URLs": {
			env("FLOWAI_ALERT_WEBHOOK_URL=hooks.example/"+secret, "FLOWAI_HEARTBEAT_URL=https:///"+secret),
			[]string{"FLOWAI_ALERT_WEBHOOK_URL: start the URL with https://", "FLOWAI_HEARTBEAT_URL: write a host"},
		},
		"days":               {env("FLOWAI_CHOREO_SESSION_TTL=3d"), []string{"FLOWAI_CHOREO_SESSION_TTL: write a duration"}},
		"missing file":       {input{args: []string{"--config=absent.yaml"}}, []string{"cannot read the settings file"}},
		"broken YAML":        {input{file: "logLevel: info\nsecretKey: \"" + secret + "\n"}, []string{"flowai.yaml:2: invalid YAML"}},
		"repeated key":       {input{file: "logLevel: info\nlogLevel: warn\n"}, []string{"flowai.yaml:2: invalid YAML"}},
		"not a mapping":      {input{file: "FLOWAI_SECRET_KEY=" + secret}, []string{"flowai.yaml:1: write one `key: value`"}},
		"password as a key":  {input{file: "redis://u:" + secret + "@cache: x\n"}, []string{"flowai.yaml:1: unknown setting"}},
		"list for one value": {input{file: "dataDir: [a, b]\n"}, []string{"flowai.yaml:1: dataDir: write a single value"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := test.in.load(t)
			if err == nil {
				t.Fatal("no error")
			}
			lines := strings.Split(err.Error(), "\n")
			if len(lines) != len(test.want) || strings.Contains(err.Error(), secret) {
				t.Fatalf("want %d lines and no secret, got:\n%v", len(test.want), err)
			}
			for i, want := range test.want {
				if !strings.HasPrefix(lines[i], want) {
					t.Errorf("got %q, want %q…", lines[i], want)
				}
			}
		})
	}
}
