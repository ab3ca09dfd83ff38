package tool

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

var errTooLarge = errors.New("the answer is larger than maxResponseBytes")

// minMaskedInBody is the length from which a secret found in an answer is an
// echo, and no coincidence.
const minMaskedInBody = 8

type answer struct {
	status int
	text   string
	isJSON bool
}

// readAnswer keeps nothing of a body that it cannot read whole, which could end
// in half a secret. The limit applies after decompression.
func readAnswer(response *http.Response, limit int) (answer, error) {
	a := answer{status: response.StatusCode}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return a, err
	}
	if len(data) > limit {
		return a, fmt.Errorf("%w (%d)", errTooLarge, limit)
	}
	mediaType, params, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	if encoding, err := htmlindex.Get(params["charset"]); err == nil && !utf8.Valid(data) {
		if decoded, err := encoding.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	a.text = strings.TrimPrefix(strings.ToValidUTF8(string(data), "\ufffd"), "\ufeff")
	// Many servers label JSON as something else.
	a.isJSON = strings.HasSuffix(mediaType, "json") || strings.IndexAny(strings.TrimSpace(a.text), "{[") == 0
	return a, nil
}

// decode masks echoed secrets, which the caller would otherwise store and show.
func (a answer) decode(secrets masker) any {
	if a.text == "" {
		return nil
	}
	var body any = a.text
	if a.isJSON {
		if decoded, err := decodeJSON([]byte(a.text)); err == nil {
			body = decoded
		}
	}
	secrets = secrets.unmistakable()
	return mapLeaves(body, func(leaf any) any {
		if text, is := leaf.(string); is {
			return secrets.hide(text)
		}
		return leaf
	})
}

func (m masker) unmistakable() masker {
	return slices.DeleteFunc(slices.Clone(m), func(s string) bool { return len(s) < minMaskedInBody })
}
