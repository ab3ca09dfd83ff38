package resource

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// LookupEnv reads an environment variable, as os.LookupEnv does. A nil one is
// an empty environment.
type LookupEnv func(name string) (string, bool)

var envReference = regexp.MustCompile(`^\$\{([A-Za-z_][A-Za-z0-9_]*)\}$`)

// secret reads a secret field as written in a file: ${NAME} or the value itself.
func (env LookupEnv) secret(written string) (Secret, error) {
	match := envReference.FindStringSubmatch(written)
	switch {
	case match != nil:
		return env.variable(match[1])
	case strings.Contains(written, "${"):
		return Secret{}, errors.New("to read the environment, write ${NAME} and nothing else")
	case written == "" || written == redacted:
		return Secret{}, errors.New("has no value: give one, or leave the field out to keep the stored one")
	case hasStrayCharacters(written):
		return Secret{}, errors.New(strayCharacters)
	}
	return NewSecret(written), nil
}

func (env LookupEnv) variable(name string) (Secret, error) {
	var value string
	if env != nil {
		value, _ = env(name)
	}
	switch {
	case value == "":
		return Secret{}, fmt.Errorf("the environment variable %s is unset or empty", name)
	case hasStrayCharacters(value):
		return Secret{}, fmt.Errorf("the environment variable %s %s", name, strayCharacters)
	}
	return NewSecret(value), nil
}

const strayCharacters = "has a line break, or a space at one end"

// hasStrayCharacters catches what a paste or a CRLF env file adds. It would
// otherwise show only as signatures that never match.
func hasStrayCharacters(value string) bool {
	return value != strings.TrimSpace(value) || strings.ContainsFunc(value, unicode.IsControl)
}
