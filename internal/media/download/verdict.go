package download

import (
	"crypto/tls"
	"errors"
	"net"

	"github.com/flowai/flowai/internal/catalog"
	"github.com/flowai/flowai/internal/guard"
	"github.com/flowai/flowai/internal/media"
)

// A verdict is what a failed attempt says about the next.
type verdict int

const (
	// passing is trouble at Meta or on the way there, which lasts until it is mended.
	passing verdict = iota
	// ours is an outage of the database or the blob store. No file is given up for it.
	ours
	// denied says that the file is not to be had, but a fresh URL may yet serve it.
	denied
	hopeless
)

// failure is an error whose verdict is known where it arises.
type failure struct {
	verdict verdict
	error
}

func (f failure) Unwrap() error { return f.error }

func judge(err error) verdict {
	if known, ok := errors.AsType[failure](err); ok {
		return known.verdict
	}
	var outage interface{ Outage() bool }
	if errors.As(err, &outage) && outage.Outage() {
		return ours
	}
	if errors.Is(err, media.ErrTooLarge) || errors.Is(err, catalog.ErrUnknown) {
		return hopeless
	}
	return passing
}

// unanswered judges the failure to get any answer from a file's URL.
func unanswered(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	name, unresolved := errors.AsType[*net.DNSError](err)
	switch {
	case errors.Is(err, guard.ErrRefused):
		return failure{hopeless, err}
	case untrusted, unresolved && name.IsNotFound:
		return failure{denied, err}
	}
	return err
}
