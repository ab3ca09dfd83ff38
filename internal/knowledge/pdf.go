package knowledge

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ledongthuc/pdf"
)

const (
	maxPDFPages = 2000
	// headingScale is how much larger than the body's the letters of a heading are.
	headingScale = 1.15
	maxLevels    = 4
)

func pdfBlocks(content []byte) (blocks []block, warning string, err error) {
	defer func() {
		if fault := recover(); fault != nil { // the library's way of reporting most faults
			err = unreadablePDF(fault)
		}
	}()
	reader, err := pdf.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && strings.Contains(err.Error(), "encrypt") { // it has no type for these
		return nil, "", refuse("the PDF is encrypted: save a copy without its password and restrictions")
	} else if err != nil {
		return nil, "", unreadablePDF(err)
	}
	pages := reader.NumPage()
	if pages > maxPDFPages {
		return nil, "", refuse("the PDF has more than %d pages: split it", maxPDFPages)
	}
	var lines []line
	var missed []string
	failure, size := refuse("the PDF has no text, as when it is a scan: run it through OCR first"), 0
	for number := 1; number <= pages; number++ {
		found, err := pageLines(reader.Page(number))
		if err != nil {
			failure = err
		}
		if len(found) == 0 {
			missed = append(missed, strconv.Itoa(number))
		}
		for _, l := range found {
			if size += len(l.text); size > MaxTextBytes {
				return nil, "", errTooMuchText
			}
		}
		lines = append(lines, found...)
	}
	if len(lines) == 0 {
		return nil, "", failure
	}
	return blocksOfLines(lines), warningOf(pages, missed, size), nil
}

func warningOf(pages int, missed []string, textBytes int) string {
	// A scanner's app may write its own name on each page, and nothing else.
	const named, sparseBytes = 10, 50
	switch count := len(missed); {
	case count > named:
		return fmt.Sprintf("no text could be read on %d of %d pages: %s, …", count, pages, strings.Join(missed[:named], ", "))
	case count > 0:
		return fmt.Sprintf("no text could be read on %d of %d pages: %s", count, pages, strings.Join(missed, ", "))
	case textBytes < pages*sparseBytes:
		return "its pages have very little text: if it is a scan, run it through OCR first"
	}
	return ""
}

func unreadablePDF(fault any) error {
	return refuse("the PDF is damaged, or of a kind that cannot be read (%.100q): print it to a new PDF", fmt.Sprint(fault))
}

func pageLines(p pdf.Page) (lines []line, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			lines, err = nil, unreadablePDF(fault)
		}
	}()
	var t typesetter
	t.draw(p.V.Key("Contents"), p.Resources(), pen{page: identity(), stretch: 1}, 0)
	t.endLine()
	// A font that does not say which letters its shapes are gives noise, which must not pass for text.
	noise, all := 0, 0
	for _, l := range t.lines {
		for _, r := range l.text {
			if all++; r == unicode.ReplacementChar || unicode.IsControl(r) {
				noise++
			}
		}
	}
	if noise*4 > all {
		return nil, refuse("the PDF's fonts do not say which letters they draw: run it through OCR first")
	}
	return t.lines, nil
}

// blocksOfLines takes lines in larger letters than most for headings, as a PDF marks none.
func blocksOfLines(lines []line) (blocks []block) {
	bytesBySize := map[float64]int{}
	for _, l := range lines {
		bytesBySize[l.size] += len(l.text)
	}
	sizes := slices.Sorted(maps.Keys(bytesBySize))
	body := slices.MaxFunc(sizes, func(a, b float64) int { return bytesBySize[a] - bytesBySize[b] })
	slices.Reverse(sizes)

	var paragraph []string
	for i, l := range lines {
		paragraph = append(paragraph, l.text)
		// Lines of one paragraph are less than an empty line apart.
		if next := i + 1; next < len(lines) && lines[next].size == l.size && math.Abs(lines[next].y-l.y) < 1.6*l.size {
			continue
		}
		b := block{text: strings.Join(paragraph, "\n")}
		if l.size >= body*headingScale {
			b.level = min(slices.Index(sizes, l.size)+1, maxLevels)
		}
		blocks, paragraph = append(blocks, b), nil
	}
	return blocks
}
