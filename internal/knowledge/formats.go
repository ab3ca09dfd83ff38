package knowledge

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is an upload. Its name's extension gives its format.
type File struct {
	Name string
	// Charset is that of a text without a byte order mark. By default, UTF-8.
	Charset string
	Content []byte
}

// Check refuses what can be refused without the content.
func (f File) Check() error {
	if err := CheckName(f.Name); err != nil {
		return err
	}
	if f.extension() != ".pdf" && f.textFormat() == nil {
		return refuse("the name must end in .txt, .md, .html or .pdf: save the document as one of those")
	}
	if _, err := htmlindex.Get(f.Charset); err != nil && f.Charset != "" {
		return refuse("the charset is not one that is known, such as windows-1252 or utf-16le")
	}
	return nil
}

func (f File) extension() string { return strings.ToLower(path.Ext(f.Name)) }

func (f File) textFormat() func(string) ([]block, error) {
	switch f.extension() {
	case ".txt":
		return plainBlocks
	case ".md", ".markdown":
		return markdownBlocks
	case ".html", ".htm":
		return htmlBlocks
	}
	return nil
}

// read does the work of [Read], with no bounds on its time and memory.
func (f File) read() (d Document, err error) {
	var blocks []block
	if f.extension() == ".pdf" {
		blocks, d.Warning, err = pdfBlocks(f.Content)
	} else {
		blocks, err = f.textBlocks()
	}
	if err != nil {
		return d, err
	}
	d.Name, d.Bytes = NormalName(f.Name), len(f.Content)
	d.Passages, err = cut(blocks)
	return d, err
}

func (f File) textBlocks() ([]block, error) {
	var decoder transform.Transformer = transform.Nop
	if named, err := htmlindex.Get(f.Charset); err == nil {
		decoder = named.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(decoder), f.Content)
	if err != nil || !utf8.Valid(text) {
		return nil, refuse("the file is not UTF-8 text: save it as UTF-8, or give its charset, such as windows-1252")
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, refuse("the file has NUL bytes, so it is not text, or is UTF-16 without a byte order mark: save it as UTF-8")
	}
	return f.textFormat()(string(text))
}

func withUnixLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

var emptyLine = regexp.MustCompile(`\n\s*\n`)

func plainBlocks(text string) (blocks []block, _ error) {
	for _, paragraph := range emptyLine.Split(withUnixLines(text), -1) {
		blocks = append(blocks, block{text: paragraph})
	}
	return blocks, nil
}

// markdownBlocks goes by way of HTML, which Markdown may hold. It is only read, never shown.
func markdownBlocks(text string) ([]block, error) {
	var page strings.Builder
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe(), html.WithHardWraps()))
	if err := markdown.Convert([]byte(withUnixLines(text)), &page); err != nil {
		return nil, refuse("the Markdown cannot be read: %v", err)
	}
	return htmlBlocks(page.String())
}
