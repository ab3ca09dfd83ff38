// Package config reads the settings of a process: flags over environment over file.
package config

import (
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"strings"
	"time"

	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/pflag"
)

// Config holds checked settings, with their defaults filled in.
type Config struct {
	HTTPAddr    string
	PublicURL   string // no trailing slash; may be empty
	DataDir     string
	RedisURL    string // empty: the embedded Redis
	RedisPrefix string
	DatabaseURL string
	SecretKey   []byte // 32 bytes, or nil when unset; see Key
	// PreviousSecretKeys only decrypt; see PreviousKeys.
	PreviousSecretKeys [][]byte

	Lease        time.Duration
	SessionTTL   time.Duration
	DrainTimeout time.Duration

	MetaGraphURL      string // no version, no trailing slash
	InstagramGraphURL string
	ResendAfter       time.Duration

	MediaURL       string         // s3://…, or empty for the data folder
	TrustedProxies []netip.Prefix // whose X-Forwarded-For is believed

	ToolAllow       []string      // hosts, addresses and networks that tools may call though they are not public
	RecordRetention time.Duration // of turn records and tool logs
	Retention       Retention
	Timezone        string // an IANA name

	LLM    LLM
	Backup Backup

	Alerts Alerts

	MetricsToken string
	Pprof        bool

	LogLevel  string
	LogFormat string
	Roles     []string // in the order of Load's knownRoles, with "all" expanded
}

// Retention says how long what is held on people is kept. Zero is for ever.
type Retention struct{ Messages, Media, Contacts, Recipients, Notices time.Duration }

// LLM is the default provider of models.
type LLM struct {
	BaseURL string // empty if there is none
	APIKey  string
	API     string
	// Model writes summaries and suggests replies. It may be empty.
	Model              string
	TranscriptionModel string
	DailyLimit         float64 // US dollars, at all providers
	Summaries          bool
}

// Load merges and checks the settings. flags has been through AddFlags and is
// parsed; environ is as from os.Environ, and of two equal names the later wins.
//
// The error has one line for each problem, and never shows a password or a key.
//
// defaults are a command's own, as NAME=value. Every other source overrides them.
func Load(flags *pflag.FlagSet, environ []string, knownRoles []string, defaults ...string) (Config, error) {
	table := settings(knownRoles)
	env := parseEnviron(environ)

	file, problems := fromFile(table, filePath(flags, env))
	merged := koanf.New(".")
	for _, layer := range []layer{fromEnvironment(table, parseEnviron(defaults)), file, fromEnvironment(table, env), fromFlags(table, flags)} {
		if err := merged.Load(confmap.Provider(layer, ""), nil); err != nil {
			return Config{}, fmt.Errorf("merge settings: %w", err)
		}
	}

	var c Config
	given := map[string]bool{}
	for _, s := range table {
		v, _ := merged.Get(s.name).(value)
		given[s.name] = v.Text != ""
		if v.Text == "" {
			v.Text = s.fallback
		}
		if v.Text == "" {
			continue
		}
		if err := s.set(&c, v.Text); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", v.Origin, err))
		}
	}
	if !given[databaseURL] {
		c.DatabaseURL = sqliteScheme + filepath.Join(c.DataDir, "flowai.db")
	}

	if given[llmAPIKey] && !given[llmBaseURL] {
		c.LLM.BaseURL = "https://api.openai.com/v1"
	}

	// These ask what was given, not what was valid, so that one mistake makes one line.
	if c.usesPostgres() && !given[secretKey] {
		problems = append(problems, errKeyRequired)
	}
	if len(c.Roles) > 0 && len(c.Roles) < len(knownRoles) && !given[redisURL] {
		problems = append(problems, errors.New("FLOWAI_REDIS_URL: a subset of roles needs the Redis that the other roles use; set it, or run all roles"))
	}
	if given[backupSchedule] && c.Backup.Schedule != (Schedule{}) && !given[backupURL] {
		problems = append(problems, errors.New("FLOWAI_BACKUP_URL: a schedule of backups needs a folder or a bucket to put them in"))
	}
	if problems = append(problems, missingForMail(given)...); len(problems) > 0 {
		return Config{}, errors.Join(problems...)
	}
	return c, nil
}

func (c Config) usesPostgres() bool { return strings.HasPrefix(c.DatabaseURL, "postgres") }
