package download

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/url"

	"github.com/flowai/flowai/internal/choreo/event"
	"github.com/flowai/flowai/internal/meta"
)

// The Graph codes that mean that there is no such file.
const (
	codeUnknownObject = 100
	codeUnknownAlias  = 803
	codeInboundMedia  = 131052
)

var errChecksum = errors.New("the download does not match its SHA-256")

// source is where a file is. On Instagram it is only a URL.
type source struct {
	url, token, mimeType string
	sha256               []byte
}

// lookUp asks for a URL at every attempt, since one lasts five minutes.
func (d Downloader) lookUp(ctx context.Context, e event.Media) (source, error) {
	channel, err := d.Channels.Channel(ctx, e.Channel)
	if err != nil {
		return source{}, err
	}
	var answer struct {
		URL      string `json:"url"`
		MimeType string `json:"mime_type"`
		SHA256   string `json:"sha256"`
	}
	token := channel.AccessToken.Reveal()
	err = d.Graph.Get(ctx, url.PathEscape(e.ProviderID), token, &answer)
	if refusal, ok := errors.AsType[*meta.Refusal](err); ok {
		switch refusal.Code {
		case codeUnknownObject, codeUnknownAlias, codeInboundMedia:
			return source{}, failure{hopeless, fmt.Errorf("WhatsApp does not have the file: %w", err)}
		}
	}
	if err != nil {
		return source{}, fmt.Errorf("ask WhatsApp for the file: %w", err)
	}
	return source{url: answer.URL, token: token, mimeType: answer.MimeType, sha256: decodeSum(answer.SHA256)}, nil
}

// decodeSum reads either of the forms that Meta writes. What is neither checks nothing.
func decodeSum(text string) []byte {
	for _, decode := range []func(string) ([]byte, error){hex.DecodeString, base64.StdEncoding.DecodeString} {
		if sum, err := decode(text); err == nil && len(sum) == sha256.Size {
			return sum
		}
	}
	return nil
}

// verify returns content with an error in place of its end, if it is not the file, so that it is never stored.
func (s source) verify(content io.Reader) io.Reader {
	if s.sha256 == nil {
		return content
	}
	return &verifier{content: content, hash: sha256.New(), want: s.sha256}
}

type verifier struct {
	content io.Reader
	hash    hash.Hash
	want    []byte
}

func (v *verifier) Read(p []byte) (int, error) {
	n, err := v.content.Read(p)
	v.hash.Write(p[:n])
	if errors.Is(err, io.EOF) && !bytes.Equal(v.hash.Sum(nil), v.want) {
		err = errChecksum
	}
	return n, err
}
