package backup

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
)

// A writer adds parts to an archive, and to its manifest.
type writer struct {
	zip      *zip.Writer
	manifest *Manifest
}

func newWriter(to io.Writer, manifest *Manifest) writer {
	w := writer{zip.NewWriter(to), manifest}
	// A backup shares its machine with customers, and more effort gains little.
	w.zip.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	return w
}

func (w writer) create(name string, method uint16) (io.Writer, error) {
	header := &zip.FileHeader{Name: name, Method: method, Modified: w.manifest.BegunAt}
	header.SetMode(0o600)
	return w.zip.CreateHeader(header)
}

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// part adds what write writes, and the count that it returns.
func (w writer) part(name string, method uint16, write func(io.Writer) (count int64, err error)) error {
	file, err := w.create(name, method)
	if err != nil {
		return err
	}
	hash, size := sha256.New(), byteCounter(0)
	buffered := bufio.NewWriterSize(io.MultiWriter(file, hash, &size), 64<<10)
	count, err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	w.manifest.Parts[name] = Part{Count: count, Bytes: int64(size), SHA256: hex.EncodeToString(hash.Sum(nil))}
	return err
}

// writeLines adds a part with a line for each value that produce gives.
func writeLines[T any](w writer, name string, produce func(each func(T) error) error) error {
	return w.part(name, zip.Deflate, func(to io.Writer) (count int64, err error) {
		encoder := json.NewEncoder(to)
		encoder.SetEscapeHTML(false)
		err = produce(func(value T) error {
			count++
			return encoder.Encode(value)
		})
		return count, err
	})
}

// close adds the manifest. An archive without it is no backup.
func (w writer) close() error {
	file, err := w.create(manifestPart, zip.Deflate)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(file).Encode(w.manifest); err != nil {
		return err
	}
	return w.zip.Close()
}
