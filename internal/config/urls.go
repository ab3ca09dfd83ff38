package config

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const sqliteScheme = "sqlite://"

var (
	redisDatabasePath = regexp.MustCompile(`^(/\d*)?$`)
	graphVersionPath  = regexp.MustCompile(`/v\d+\.\d+$`)
)

func parseBaseURL(text string) (string, error) {
	const example = "https://host.example"
	u, err := parseURL(text, example, "http", "https")
	if err != nil {
		return "", err
	}
	if u.Hostname() == "" || u.User != nil || strings.Contains(text, "?") {
		return "", fmt.Errorf("write a host with no user and no query, such as %s", example)
	}
	return strings.TrimRight(text, "/"), nil
}

func parseGraphURL(text string) (string, error) {
	base, err := parseBaseURL(text)
	if graphVersionPath.MatchString(base) {
		return "", errors.New("remove the version from the end; flowai adds the one that it speaks")
	}
	return base, err
}

func parseRedisURL(text string) (string, error) {
	const example = "redis://:password@host:6379/0"
	u, err := parseURL(text, example, "redis", "rediss", "unix")
	switch {
	case err != nil:
		return "", err
	case u.Scheme == "unix" && (u.Host != "" || u.Path == ""):
		return "", errors.New("write the socket's absolute path, such as unix:///run/redis/redis.sock")
	case u.Scheme != "unix" && (u.Hostname() == "" || !redisDatabasePath.MatchString(u.Path)):
		return "", fmt.Errorf("write a host and at most a database number, such as %s", example)
	}
	return text, nil
}

func parseDatabaseURL(text string) (string, error) {
	// What follows sqlite:// is a file's path, which need not be a valid URL.
	if path, ok := strings.CutPrefix(text, sqliteScheme); ok {
		if path == "" {
			return "", errors.New("add the file's path, such as sqlite://./flowai.db")
		}
		return text, nil
	}
	_, err := parseURL(text, "postgres://user:password@host:5432/flowai", "postgres", "postgresql", "sqlite")
	return text, err
}

// parseURL drops url.Parse's error, which quotes the URL with its password.
func parseURL(text, example string, schemes ...string) (*url.URL, error) {
	if scheme, _, found := strings.Cut(text, "://"); !found || !slices.Contains(schemes, scheme) {
		return nil, fmt.Errorf("start the URL with %s://, such as %s", strings.Join(schemes, ":// or "), example)
	}
	u, err := url.Parse(text)
	// An unescaped # or / can push a password out of its place and into a later error message.
	if err != nil || strings.Contains(text, "#") || (u.Host != "" && strings.Contains(u.EscapedPath(), "@")) {
		return nil, fmt.Errorf("not a valid URL; write it like %s, with any symbols in a password percent-encoded", example)
	}
	return u, nil
}
