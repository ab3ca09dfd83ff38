// Package backup writes an installation to one file, and fills an empty one from it.
//
// The file is a ZIP archive: a manifest, a part for each table, three for what
// Redis holds, and one for the media. Redis is read before the database, so
// nothing in it is about a chat that the database lacks.
package backup

import (
	"time"

	"github.com/flowai/flowai/internal/store"
)

// format changes when an earlier release would misread the archive. Every later release reads every earlier format.
const format = 1

// The parts of an archive. Those in .jsonl have a JSON value on each line.
const (
	manifestPart = "manifest.json"
	keysPart     = "redis/keys.jsonl"
	sessionsPart = "redis/sessions.jsonl"
	entriesPart  = "redis/entries.jsonl"
	// mediaPart is an archive of its own, as a ZIP's directory is held in memory.
	mediaPart = "media.tar"
)

func tablePart(table string) string { return "tables/" + table + ".jsonl" }

// Manifest describes an archive.
type Manifest struct {
	// Format has a name that tells the archive from any other with a manifest.json.
	Format int    `json:"flowaiBackup"`
	ID     string `json:"id"`
	// Version is that of the flowai which wrote it.
	Version      string    `json:"version"`
	BegunAt      time.Time `json:"begunAt"`
	Installation string    `json:"installation"`
	// Live is set if flowai was running.
	Live   bool  `json:"live"`
	Schema int64 `json:"schema"`
	// Keys has the [store.KeyID] of each secret key that its encrypted values need. The keys themselves are not in it.
	Keys   []string        `json:"keys"`
	Tables []store.Table   `json:"tables"`
	Parts  map[string]Part `json:"parts"`
}

// Part describes a file in an archive.
type Part struct {
	// Count is of its rows, records or files.
	Count  int64  `json:"count"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Contents counts what people ask about first.
type Contents struct {
	Rows, Messages, Sessions, Entries, Files int64
	// Media is false if the files were left out.
	Media bool
}

// Contents gives them.
func (m Manifest) Contents() Contents {
	c := Contents{Messages: m.Parts[tablePart("messages")].Count, Sessions: m.Parts[sessionsPart].Count, Entries: m.Parts[entriesPart].Count}
	for _, table := range m.Tables {
		c.Rows += m.Parts[tablePart(table.Name)].Count
	}
	media, has := m.Parts[mediaPart]
	c.Files, c.Media = media.Count, has
	return c
}
