package telemetry

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	goccy "github.com/goccy/go-json"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// withheld stands where something was left out.
const withheld = "…"

// Discreet is an error's text without the parts that may quote what a customer
// wrote, a phone number or a token. An error that holds another service's words
// takes part by having a method Discreet() string, which gives a text without them.
func Discreet(err error) string {
	text := err.Error()
	for causes := []error{err}; len(causes) > 0; causes = causes[1:] {
		cause := causes[0]
		if telling, safe := tellingPart(cause); telling != "" {
			text = strings.ReplaceAll(text, telling, safe)
		}
		switch wrapper := cause.(type) { //nolint:errorlint // this walks the tree
		case interface{ Unwrap() error }:
			causes = append(causes, wrapper.Unwrap())
		case interface{ Unwrap() []error }:
			causes = append(causes, wrapper.Unwrap()...)
		}
	}
	// PostgreSQL's driver prints an argument that it cannot encode, in an error of no type.
	if before, _, found := strings.Cut(text, "unable to encode "); found {
		return before + "unable to encode " + withheld
	}
	return text
}

// tellingPart gives what must go from the text of one error, and what to put there.
func tellingPart(err error) (telling, safe string) {
	switch e := err.(type) { //nolint:errorlint // the caller unwraps
	case interface{ Discreet() string }:
		return err.Error(), e.Discreet()
	case *url.Error:
		if u, invalid := url.Parse(e.URL); invalid == nil {
			safe = u.Scheme + "://" + u.Host
		}
		return strconv.Quote(e.URL), strconv.Quote(safe + "/" + withheld)
	case interface{ SQLState() string }:
		if state := e.SQLState(); strings.HasPrefix(state, "22") { // the class that quotes the value
			return err.Error(), "the database refuses a value (SQLSTATE " + state + ")"
		}
	case *strconv.NumError:
		return strconv.Quote(e.Num), withheld
	case *json.UnmarshalTypeError:
		return withoutNumber(e.Value)
	case *goccy.UnmarshalTypeError:
		return withoutNumber(e.Value)
	case *time.ParseError:
		return e.Error(), "a time is not in the form " + e.Layout
	}
	return "", ""
}

// withoutNumber takes how a JSON decoder describes a value, such as "string" or "number 5511999990000".
func withoutNumber(value string) (telling, safe string) {
	kind, _, _ := strings.Cut(value, " ")
	return value, kind
}

// DiscreetCore makes a logger write every error as [Discreet] does.
func DiscreetCore(core zapcore.Core) zapcore.Core { return discreetCore{core} }

type discreetCore struct{ zapcore.Core }

func (c discreetCore) With(fields []zap.Field) zapcore.Core {
	return discreetCore{c.Core.With(discreetFields(fields))}
}

func (c discreetCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(entry.Level) {
		return checked.AddCore(entry, c)
	}
	return checked
}

func (c discreetCore) Write(entry zapcore.Entry, fields []zap.Field) error {
	return c.Core.Write(entry, discreetFields(fields))
}

func discreetFields(fields []zap.Field) []zap.Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		if field.Type == zapcore.ErrorType {
			fields[i] = zap.String(field.Key, Discreet(field.Interface.(error)))
		}
	}
	return fields
}
