package store

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/choreo/topology"
)

// A sealedColumn holds values that the secret key has encrypted. A test fails if a column of bytes is missing from the list of them.
type sealedColumn struct {
	table, column string
	// row is an expression that tells rows apart. With ownerPrefix before it, it names the value's owner.
	row, ownerPrefix string
	// formLogs narrows the rows to those that hold an event.WAFlowLog, in which the value then is.
	formLogs string
}

func sealedColumns() []sealedColumn {
	return []sealedColumn{
		{table: "resources", column: "secrets", row: "kind || '/' || name"},
		{table: "vault_entries", column: "sealed", row: "name"},
		{table: "tickets", column: "snapshot", row: "id", ownerPrefix: "ticket/"},
		{table: "erasures", column: "sealed", row: "id", ownerPrefix: "erasure/"},
		{table: "dead_letters", column: "payload", row: "id", formLogs: " AND stream = '" + string(topology.WAFlowLogs) + "'"},
	}
}

// A sealedValue is one that a row has stored, or has within what it has stored.
type sealedValue struct {
	row, owner     string
	stored, sealed []byte
}

func (c sealedColumn) each(db *gorm.DB, each func(sealedValue)) error {
	var row string
	var stored []byte
	return eachRow(db.Raw("SELECT "+c.row+", "+c.column+" FROM "+c.table+" WHERE "+c.column+" IS NOT NULL"+c.formLogs), []any{&row, &stored}, func() {
		value := sealedValue{row: row, owner: c.ownerPrefix + row, stored: stored, sealed: stored}
		if c.formLogs != "" {
			value.owner, value.sealed = sealedInFormLog(stored)
		}
		if len(value.sealed) > 0 {
			each(value)
		}
	})
}

func sealedInFormLog(payload []byte) (owner string, sealed []byte) {
	var log event.WAFlowLog
	_ = json.Unmarshal(payload, &log) // one that is malformed has nothing to open
	return sealedPrefix + log.ID, log.Sealed
}

// KeyUse counts encrypted values by the [KeyID] of the key that opens them. Those that none opens count under "".
type KeyUse map[string]int

// CountKeyOf adds the encrypted value in a stream's payload, if it has one. Only a form's deferred actions, on [SealedStreams], do.
func (s *Store) CountKeyOf(use KeyUse, stream string, payload []byte) {
	if stream == string(topology.Dead) {
		var letter event.Dead
		_ = json.Unmarshal(payload, &letter) // as above
		stream, payload = letter.Stream, letter.Payload
	}
	if stream != string(topology.WAFlowLogs) {
		return
	}
	if owner, sealed := sealedInFormLog(payload); len(sealed) > 0 {
		_, keyID := s.vault.decrypt(owner, sealed)
		use[keyID]++
	}
}

// SealedStreams lists the streams on which there can be an encrypted value.
func SealedStreams() []string { return []string{string(topology.WAFlowLogs), string(topology.Dead)} }

func (s *Store) countKeys(db *gorm.DB, c sealedColumn, use KeyUse) error {
	return c.each(db, func(value sealedValue) {
		_, keyID := s.vault.decrypt(value.owner, value.sealed)
		use[keyID]++
	})
}

// CountKeys adds the encrypted values in the database.
func (s *Store) CountKeys(ctx context.Context, use KeyUse) error {
	for _, c := range sealedColumns() {
		if err := s.countKeys(s.reads.WithContext(ctx), c, use); err != nil {
			return classify(err)
		}
	}
	return nil
}

// resealedAtOnce is how many values change in one transaction, for which the desk waits.
const resealedAtOnce = 100

// Reseal encrypts with the present key all that a previous one opens, beside running processes. What it has done stays done if it is cut short.
func (s *Store) Reseal(ctx context.Context) (resealed int, err error) {
	for _, c := range sealedColumns() {
		var stale []sealedValue
		flush := func() {
			if err == nil && len(stale) > 0 {
				err = s.reseal(ctx, c, stale)
				resealed += len(stale)
			}
			stale = nil
		}
		failed := c.each(s.reads.WithContext(ctx), func(value sealedValue) {
			if _, keyID := s.vault.decrypt(value.owner, value.sealed); keyID != "" && keyID != s.vault[0].id {
				stale = append(stale, value)
			}
			if len(stale) == resealedAtOnce {
				flush()
			}
		})
		if flush(); err == nil {
			err = classify(failed)
		}
		if err != nil {
			return 0, err
		}
	}
	return resealed, nil
}

// reseal takes the desk's turn, since whoever saves a ticket writes back the snapshot that they read.
func (s *Store) reseal(ctx context.Context, c sealedColumn, stale []sealedValue) error {
	return s.AtDesk(ctx, func(d *Desk) error {
		for _, value := range stale {
			plain, _ := s.vault.decrypt(value.owner, value.sealed)
			fresh := s.vault.encrypt(value.owner, plain)
			if c.formLogs != "" {
				encode := base64.StdEncoding.AppendEncode
				fresh = bytes.Replace(value.stored, encode(nil, value.sealed), encode(nil, fresh), 1)
			}
			// A value that has changed meanwhile is newer than this one.
			d.exec("UPDATE "+c.table+" SET "+c.column+" = ? WHERE "+c.row+" = ? AND "+c.column+" = ?", fresh, value.row, value.stored)
		}
		return nil
	})
}

// KeyIDs names the keys: the one that encrypts, then the previous ones.
func (s *Store) KeyIDs() (ids []string) {
	for _, key := range s.vault {
		if !slices.Contains(ids, key.id) {
			ids = append(ids, key.id)
		}
	}
	return ids
}
