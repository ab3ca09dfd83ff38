package config

import (
	"net/mail"
	"net/netip"
	"strings"
	"time"
)

// The settings that other code in this package refers to.
const (
	redisURL    = "redis-url"
	databaseURL = "database-url"
	secretKey   = "secret-key"
	roles       = "roles"
	toolAllow   = "tool-allow"
	llmBaseURL  = "llm-base-url"
	llmAPIKey   = "llm-api-key" //nolint:gosec // a setting's name

	metricsToken = "metrics-token"
)

// minLease leaves an owner time to renew its work before another claims it.
const minLease = 200 * time.Millisecond

// setting is a row of the table from which flags, variables and file keys derive.
type setting struct {
	name     string // the flag's name
	fallback string
	usage    string
	set      func(c *Config, text string) error // text is never empty
}

func settings(knownRoles []string) []setting {
	return []setting{
		{"http-addr", "127.0.0.1:8080", "host:port to listen on",
			into(func(c *Config) *string { return &c.HTTPAddr }, parseListenAddr)},
		{"public-url", "", "URL at which the internet reaches this installation",
			into(func(c *Config) *string { return &c.PublicURL }, parseBaseURL)},
		{"data-dir", "./flowai-data", "folder for SQLite, the embedded Redis and the generated key",
			into(func(c *Config) *string { return &c.DataDir }, parseText)},
		{redisURL, "", "redis://, rediss:// or unix:// URL (default: an embedded Redis)",
			into(func(c *Config) *string { return &c.RedisURL }, parseRedisURL)},
		{"redis-prefix", "", "prefix of every Redis key",
			into(func(c *Config) *string { return &c.RedisPrefix }, parseText)},
		{databaseURL, "", "postgres:// or sqlite:// URL (default: SQLite in the data folder)",
			into(func(c *Config) *string { return &c.DatabaseURL }, parseDatabaseURL)},
		{secretKey, "", "64 hex digits that encrypt the secrets in the database",
			into(func(c *Config) *[]byte { return &c.SecretKey }, parseKey)},
		{previousKeys, "", "keys that only decrypt, during a rotation, separated by commas",
			into(func(c *Config) *[][]byte { return &c.PreviousSecretKeys }, parseKeys)},
		{"choreo-lease", "10s", "how long a silent process keeps its work before another takes it",
			into(func(c *Config) *time.Duration { return &c.Lease }, durationOfAtLeast(minLease))},
		{"choreo-session-ttl", "72h", "how long an idle session stays in Redis",
			into(func(c *Config) *time.Duration { return &c.SessionTTL }, durationOfAtLeast(time.Millisecond))},
		{"drain-timeout", "25s", "how long a shutdown waits for work in hand",
			into(func(c *Config) *time.Duration { return &c.DrainTimeout }, durationOfAtLeast(time.Millisecond))},
		{"meta-graph-url", "https://graph.facebook.com", "Meta's Graph API, without the version",
			into(func(c *Config) *string { return &c.MetaGraphURL }, parseGraphURL)},
		{"instagram-graph-url", "https://graph.instagram.com", "the Graph API of Instagram Login, without the version",
			into(func(c *Config) *string { return &c.InstagramGraphURL }, parseGraphURL)},
		{"media-url", "", "s3:// URL of the bucket for media (default: the data folder)",
			into(func(c *Config) *string { return &c.MediaURL }, parseMediaURL)},
		{"trusted-proxies", "", "addresses or networks of the proxies in front of flowai, separated by commas",
			into(func(c *Config) *[]netip.Prefix { return &c.TrustedProxies }, parseNetworks)},
		{"meta-resend-after", "10s", "how long a send in doubt waits for Meta's status before it goes again",
			into(func(c *Config) *time.Duration { return &c.ResendAfter }, durationOfAtLeast(time.Millisecond))},
		{toolAllow, "", "private hosts, addresses or networks that tools may call, separated by commas",
			into(func(c *Config) *[]string { return &c.ToolAllow }, parseToolAllow)},
		{llmBaseURL, "", "API of the default model provider, such as http://localhost:11434/v1 (default with a key: OpenAI's)",
			into(func(c *Config) *string { return &c.LLM.BaseURL }, parseBaseURL)},
		{llmAPIKey, "", "key of the default model provider",
			into(func(c *Config) *string { return &c.LLM.APIKey }, parseText)},
		{"llm-api", "responses", "responses, or chat for a provider that has only Chat Completions",
			into(func(c *Config) *string { return &c.LLM.API }, oneOf("responses", "chat"))},
		{"llm-model", "", "model that writes summaries and suggests replies",
			into(func(c *Config) *string { return &c.LLM.Model }, parseText)},
		{"llm-transcription-model", "gpt-4o-mini-transcribe", "model that writes down voice notes",
			into(func(c *Config) *string { return &c.LLM.TranscriptionModel }, parseText)},
		{"llm-summaries", "true", "whether a model summarises tickets: true or false",
			into(func(c *Config) *bool { return &c.LLM.Summaries }, parseBool)},
		{"llm-daily-limit", "100", "US dollars that all models together may cost in a day",
			into(func(c *Config) *float64 { return &c.LLM.DailyLimit }, parseDollars)},
		{"record-retention", "720h", "how long the records of flows' and agents' turns and of tools are kept",
			into(func(c *Config) *time.Duration { return &c.RecordRetention }, durationOfAtLeast(time.Second))},
		{"message-retention", "", "how long messages, with their files, notes and summaries, are kept (default: for ever)",
			into(func(c *Config) *time.Duration { return &c.Retention.Messages }, durationOfAtLeast(time.Second))},
		{"media-retention", "", "how long the files of conversations are kept (default: for ever)",
			into(func(c *Config) *time.Duration { return &c.Retention.Media }, durationOfAtLeast(time.Second))},
		{"contact-retention", "", "how long an inactive contact is kept (default: for ever)",
			into(func(c *Config) *time.Duration { return &c.Retention.Contacts }, durationOfAtLeast(time.Second))},
		{"recipient-retention", "", "how long a finished campaign's recipients are kept (default: for ever)",
			into(func(c *Config) *time.Duration { return &c.Retention.Recipients }, durationOfAtLeast(time.Second))},
		{"notice-retention", "", "how long notices are kept after they expire (default: for ever)",
			into(func(c *Config) *time.Duration { return &c.Retention.Notices }, durationOfAtLeast(time.Second))},
		{alertSMTPURL, "", "smtp:// or smtps:// URL of the server that sends alerts by e-mail",
			into(func(c *Config) *string { return &c.Alerts.SMTPURL }, parseSMTPURL)},
		{alertEmailFrom, "", "address from which alerts are sent",
			into(func(c *Config) **mail.Address { return &c.Alerts.From }, parseSender)},
		{alertEmailTo, "", "addresses to which alerts are sent, separated by commas",
			into(func(c *Config) *[]*mail.Address { return &c.Alerts.To }, parseRecipients)},
		{alertWebhookURL, "", "URL to which alerts are posted, such as Slack's, Discord's or Google Chat's",
			into(func(c *Config) *string { return &c.Alerts.WebhookURL }, parseCalledURL)},
		{heartbeatURL, "", "URL that is called for as long as the installation works",
			into(func(c *Config) *string { return &c.Alerts.HeartbeatURL }, parseCalledURL)},
		{"alert-interval", "15s", "how often trouble is looked for, and alerts are sent",
			into(func(c *Config) *time.Duration { return &c.Alerts.Interval }, durationOfAtLeast(10*time.Millisecond))},
		{"alert-lag", "2m", "how far behind a group may fall before that is an alert",
			into(func(c *Config) *time.Duration { return &c.Alerts.Lag }, durationOfAtLeast(100*time.Millisecond))},
		{backupURL, "", "folder, or s3:// URL of a bucket, for backups (default: none are scheduled)",
			into(func(c *Config) *string { return &c.Backup.URL }, parseBackupURL)},
		{backupSchedule, "03:00", "when to back up: a time of day, an interval such as 6h, or off",
			into(func(c *Config) *Schedule { return &c.Backup.Schedule }, parseSchedule)},
		{"backup-keep", "7", "how many backups the folder or bucket keeps",
			into(func(c *Config) *int { return &c.Backup.Keep }, parseKeep)},
		{"backup-media", "true", "whether a backup holds the media: true or false",
			into(func(c *Config) *bool { return &c.Backup.Media }, parseBool)},
		{"timezone", "America/Sao_Paulo", "the business's time zone, by whose days reports count",
			into(func(c *Config) *string { return &c.Timezone }, parseTimezone)},
		{"log-level", "info", "debug, info, warn or error",
			into(func(c *Config) *string { return &c.LogLevel }, oneOf("debug", "info", "warn", "error"))},
		{"log-format", "json", "json or text",
			into(func(c *Config) *string { return &c.LogFormat }, oneOf("json", "text"))},
		{metricsToken, "", "bearer token for /metrics and the profiler (default: only this machine may ask)",
			into(func(c *Config) *string { return &c.MetricsToken }, parseToken)},
		{"pprof", "false", "whether Go's profiler is served at /debug/pprof/: true or false",
			into(func(c *Config) *bool { return &c.Pprof }, parseBool)},
		{roles, allRoles, "roles to run, separated by commas",
			into(func(c *Config) *[]string { return &c.Roles }, subsetOf(knownRoles))},
	}
}

func into[T any](field func(*Config) *T, parse func(string) (T, error)) func(*Config, string) error {
	return func(c *Config, text string) error {
		parsed, err := parse(text)
		if err == nil {
			*field(c) = parsed
		}
		return err
	}
}

// envName turns http-addr into FLOWAI_HTTP_ADDR.
func (s setting) envName() string {
	return "FLOWAI_" + strings.ToUpper(strings.ReplaceAll(s.name, "-", "_"))
}

// fileKey turns http-addr into httpAddr, the spelling that resource files use.
func (s setting) fileKey() string {
	words := strings.Split(s.name, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
