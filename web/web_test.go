package web_test

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/flowai/flowai/web"
)

func TestWidgetIsAtMost50KBGzipped(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	if _, err := zipper.Write(web.Widget); err != nil {
		t.Fatal(err)
	}
	if err := zipper.Close(); err != nil {
		t.Fatal(err)
	}
	if len(web.Widget) == 0 || zipped.Len() > 50_000 {
		t.Fatalf("the widget has %d bytes, %d gzipped", len(web.Widget), zipped.Len())
	}
}
