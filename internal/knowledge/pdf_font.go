package knowledge

import (
	"cmp"
	"math"

	"github.com/ledongthuc/pdf"
)

// font knows the letters that codes stand for, and how wide they are.
type font struct {
	pdf.TextEncoding
	codeBytes int
	// widths, and usual for any other code, are in thousandths of the font's size.
	widths map[int]float64
	usual  float64
}

func newFont(v pdf.Value) *font {
	described := pdf.Font{V: v}
	f := &font{TextEncoding: described.Encoder(), codeBytes: 1, widths: map[int]float64{}, usual: 500}
	if v.Key("Subtype").Name() == "Type0" {
		f.readComposite(v.Key("DescendantFonts").Index(0))
		return f
	}
	scale, first := cmp.Or(v.Key("FontMatrix").Index(0).Float64()*1000, 1), described.FirstChar()
	for i, width := range described.Widths() {
		f.widths[first+i] = width * scale
	}
	return f
}

// readComposite reads widths that are listed as "first [width…]" or "first last width".
func (f *font) readComposite(v pdf.Value) {
	f.codeBytes, f.usual = 2, cmp.Or(v.Key("DW").Float64(), 1000)
	for list, i := v.Key("W"), 0; i < list.Len(); i += 2 {
		first, next := max(int(list.Index(i).Int64()), 0), list.Index(i+1)
		if next.Kind() == pdf.Array {
			for j := range next.Len() {
				f.widths[first+j] = next.Index(j).Float64()
			}
			continue
		}
		i++
		for code := first; code <= min(int(next.Int64()), math.MaxUint16); code++ {
			f.widths[code] = list.Index(i + 1).Float64()
		}
	}
}

// advance is how far drawing the codes moves a pen.
func (f *font) advance(codes string, p *pen) (distance float64) {
	for ; len(codes) >= f.codeBytes; codes = codes[f.codeBytes:] {
		code := int(codes[0])
		if f.codeBytes == 2 {
			code = code<<8 | int(codes[1])
		} else if code == ' ' {
			distance += p.wordSpace
		}
		width, listed := f.widths[code]
		if !listed {
			width = f.usual
		}
		distance += width/1000*p.size + p.letterSpace
	}
	return distance * p.stretch
}
