package config

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowai/flowai/internal/report"
	"github.com/flowai/flowai/internal/tool"
)

const allRoles = "all"

func parseText(text string) (string, error) { return text, nil }

func parseBool(text string) (bool, error) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("use true or false")
	}
	return value, nil
}

func parseToken(text string) (string, error) {
	const shortest = 16
	if len(text) < shortest || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("use at least %d ASCII characters and no spaces, such as what `openssl rand -hex 16` prints", shortest)
	}
	return text, nil
}

func parseDollars(text string) (float64, error) {
	if amount, err := strconv.ParseFloat(text, 64); err == nil && amount > 0 && amount <= 1e6 {
		return amount, nil
	}
	return 0, errors.New("write an amount above zero and up to 1000000, such as 25 or 2.50")
}

func parseTimezone(text string) (string, error) {
	_, err := report.Zone(text)
	return text, err
}

func parseListenAddr(text string) (string, error) {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", errors.New("write host:port, such as 127.0.0.1:8080, or :8080 for every interface")
	}
	return text, nil
}

func parseToolAllow(text string) ([]string, error) {
	entries := strings.Fields(strings.ReplaceAll(text, ",", " "))
	for i, entry := range entries {
		// By number, as a URL written here by mistake may hold a password.
		if err := tool.CheckAllow(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return entries, nil
}

func durationOfAtLeast(least time.Duration) func(string) (time.Duration, error) {
	return func(text string) (time.Duration, error) {
		duration, err := time.ParseDuration(text)
		if err != nil {
			return 0, errors.New("write a duration with its unit, such as 500ms, 10s or 72h")
		}
		if duration < least {
			return 0, fmt.Errorf("%s is too short; use at least %s", duration, least)
		}
		return duration, nil
	}
}

func oneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if text = strings.ToLower(text); slices.Contains(choices, text) {
			return text, nil
		}
		return "", fmt.Errorf("use one of %s", strings.Join(choices, ", "))
	}
}

func subsetOf(known []string) func(string) ([]string, error) {
	return func(text string) ([]string, error) {
		wanted := map[string]bool{}
		var unknown []string
		for name := range strings.SplitSeq(text, ",") {
			name = strings.TrimSpace(name)
			wanted[name] = true
			if name != allRoles && !slices.Contains(known, name) {
				unknown = append(unknown, strconv.Quote(name))
			}
		}
		if len(unknown) > 0 {
			return nil, fmt.Errorf("unknown role %s; use %s, or any of %s", strings.Join(unknown, ", "), allRoles, strings.Join(known, ", "))
		}
		return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !wanted[name] && !wanted[allRoles] }), nil
	}
}
