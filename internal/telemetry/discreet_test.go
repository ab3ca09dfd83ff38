package telemetry

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"testing"
	"time"

	goccy "github.com/goccy/go-json"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
)

type quoting struct{}

func (quoting) Error() string    { return "cannot take 5511999990000" }
func (quoting) Discreet() string { return "error 100" }

func second[T any](_ T, err error) error { return err }

func TestALoggedErrorKeepsItsCauseAndLosesWhatItQuotes(t *testing.T) {
	const phone = "5511999990000"
	for want, err := range map[string]error{
		"send: error 100":                                           fmt.Errorf("send: %w", quoting{}),
		"first\nerror 100":                                          errors.Join(errors.New("first"), quoting{}),
		`Get "https://erp.example/…": refused`:                      &url.Error{Op: "Get", URL: "https://user:key@erp.example/" + phone + "?key=1", Err: errors.New("refused")},
		"the database refuses a value (SQLSTATE 22P02)":             &pgconn.PgError{Severity: "ERROR", Code: "22P02", Message: `invalid input syntax for type integer: "` + phone + `"`},
		"ERROR: deadlock detected (SQLSTATE 40P01)":                 &pgconn.PgError{Severity: "ERROR", Code: "40P01", Message: "deadlock detected"},
		"unable to encode …":                                        second(pgtype.NewMap().Encode(pgtype.Int4OID, pgtype.BinaryFormatCode, []string{phone}, nil)),
		"strconv.Atoi: parsing …: invalid syntax":                   second(strconv.Atoi("+" + phone + "x")),
		"a time is not in the form 2006-01-02":                      second(time.Parse(time.DateOnly, phone)),
		"json: cannot unmarshal number into Go value of type int8":  json.Unmarshal([]byte(phone), new(int8)),
		"json: cannot unmarshal number into Go value of type int16": goccy.Unmarshal([]byte(phone), new(int16)),
	} {
		core, logs := observer.New(zap.InfoLevel)
		log := zap.New(DiscreetCore(core))
		log.Debug("below the level", zap.Error(err))
		log.Warn("in the line", zap.Error(err))
		log.With(zap.Error(err)).Warn("in the logger")
		if logs.Len() != 2 {
			t.Fatalf("%d lines", logs.Len())
		}
		for _, line := range logs.All() {
			if got := line.ContextMap()["error"]; got != want {
				t.Errorf("%s: got %q, want %q", line.Message, got, want)
			}
		}
	}
}
