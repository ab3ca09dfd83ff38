package config

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const (
	fileFlag = "config"
	fileEnv  = "FLOWAI_CONFIG"
)

// layer maps the names of settings to the value that one source gives them.
type layer = map[string]any

// value remembers where it was written, so that an error can point there. Its
// fields are exported because koanf copies by reflection.
type value struct {
	Text   string
	Origin string
}

// AddFlags adds --config and a flag for each setting but the roles and
// the secrets, because other users of a machine can read a command line.
func AddFlags(flags *pflag.FlagSet) {
	flags.String(fileFlag, "", "YAML file of settings")
	for _, s := range settings(nil) {
		if !s.isSecret() && s.name != roles {
			flags.String(s.name, s.fallback, s.usage)
		}
	}
}

func (s setting) isSecret() bool {
	return slices.Contains([]string{secretKey, previousKeys, llmAPIKey, metricsToken, alertSMTPURL, alertWebhookURL, heartbeatURL}, s.name)
}

// AddRolesFlag adds --roles, for the commands that run roles.
func AddRolesFlag(flags *pflag.FlagSet) {
	for _, s := range settings(nil) {
		if s.name == roles {
			flags.String(s.name, s.fallback, s.usage)
		}
	}
}

func fromFlags(table []setting, flags *pflag.FlagSet) layer {
	values := layer{}
	for _, s := range table {
		if flags.Changed(s.name) {
			values[s.name] = value{flags.Lookup(s.name).Value.String(), "--" + s.name}
		}
	}
	return values
}

// fromEnvironment takes an empty variable as unset, which is how Compose and
// systemd pass one that nobody filled in.
func fromEnvironment(table []setting, env map[string]string) layer {
	values := layer{}
	for _, s := range table {
		if text := env[s.envName()]; text != "" {
			values[s.name] = value{text, s.envName()}
		}
	}
	return values
}

func parseEnviron(environ []string) map[string]string {
	env := make(map[string]string, len(environ))
	for _, entry := range environ {
		name, text, _ := strings.Cut(entry, "=")
		env[name] = strings.TrimSpace(text) // a value read from a file often ends in a newline
	}
	return env
}

func filePath(flags *pflag.FlagSet, env map[string]string) string {
	if flags.Changed(fileFlag) {
		return flags.Lookup(fileFlag).Value.String()
	}
	return env[fileEnv]
}
