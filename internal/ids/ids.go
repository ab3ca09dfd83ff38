// Package ids makes the identifiers of events and rows: 26 lower-case letters
// and digits that sort by time of creation, which keeps SQL indexes compact.
package ids

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"strings"
	"time"
)

const (
	alphabet   = "0123456789abcdefghjkmnpqrstvwxyz"
	timeLength = 10
	length     = 26
)

var encoding = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)

// New returns a fresh id.
func New(now time.Time) string {
	var raw [16]byte
	binary.BigEndian.PutUint64(raw[:], uint64(now.UnixMilli())<<16)
	_, _ = rand.Read(raw[6:]) // never fails
	return encoding.EncodeToString(raw[:])
}

// Time is when an id was made or, for one that was derived, when the first of its line was.
// It means nothing for an id that was derived from anything else.
func Time(id string) time.Time {
	if len(id) != length {
		return time.Time{}
	}
	// By hand, as the decoder would allocate on every turn.
	var bits int64
	for i := range length {
		digit := strings.IndexByte(alphabet, id[i])
		if digit < 0 {
			return time.Time{}
		}
		if i < timeLength {
			bits = bits<<5 | int64(digit)
		}
	}
	return time.UnixMilli(bits >> (5*timeLength - 48)).UTC()
}

// Line is the start of an id, which all that is derived from it shares.
func Line(id string) string { return id[:min(len(id), timeLength)] }

// Derive returns the id of something that parent gave rise to. It is the same
// on every call, so work that is done again names the same things.
func Derive(parent, label string) string {
	sum := sha256.Sum256([]byte(parent + "/" + label))
	id := encoding.EncodeToString(sum[:16])
	if len(parent) == length {
		return parent[:timeLength] + id[timeLength:]
	}
	return id
}
