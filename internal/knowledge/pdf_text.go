package knowledge

import (
	"math"
	"slices"
	"strings"

	"github.com/ledongthuc/pdf"
)

// The library parses a page and decodes its fonts, but its own text runs words together or parts their
// letters, depending on what wrote the file. So lines are rebuilt here, from where each piece is drawn.

const (
	// wordGap is the gap, as a share of the letters' size, from which two pieces are two words.
	wordGap = 0.15
	// maxFormDepth bounds drawings within drawings, which may form a loop.
	maxFormDepth = 8
)

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")

type line struct {
	text    string
	size, y float64
}

// matrix is a PDF's transformation: a b c d e f.
type matrix [6]float64

func identity() matrix { return matrix{1, 0, 0, 1, 0, 0} }

func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) moved(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y}.then(m) }

func matrixOf(item func(int) pdf.Value) (m matrix) {
	for i := range m {
		m[i] = item(i).Float64()
	}
	return m
}

// pen is the part of the graphics state that places text.
type pen struct {
	page, text, lineStart                          matrix
	font                                           *font
	size, leading, letterSpace, wordSpace, stretch float64
}

// typesetter joins pieces of text into lines, in the order in which they are drawn.
type typesetter struct {
	lines []line
	text  strings.Builder
	// size is that of the line's largest letters, and x and y are where its last piece ended.
	size, x, y float64
	// actual replaces the text of shapes, such as a ligature, while replacing is set.
	actual    string
	replacing bool
}

func (t *typesetter) draw(stream, resources pdf.Value, p pen, depth int) {
	if stream.IsNull() || depth > maxFormDepth {
		return
	}
	var saved []pen
	fonts := map[string]*font{}
	pdf.Interpret(stream, func(stack *pdf.Stack, operator string) {
		operands := make([]pdf.Value, max(stack.Len(), len(matrix{})))
		for i := range slices.Backward(operands[:stack.Len()]) {
			operands[i] = stack.Pop()
		}
		switch name := operands[0].Name(); operator {
		case "q":
			saved = append(saved, p)
		case "Q":
			if last := len(saved) - 1; last >= 0 {
				p, saved = saved[last], saved[:last]
			}
		case "Tf":
			if fonts[name] == nil {
				fonts[name] = newFont(resources.Key("Font").Key(name))
			}
			p.font, p.size = fonts[name], operands[1].Float64()
		case "Do":
			t.drawForm(resources.Key("XObject").Key(name), resources, p, depth)
		case "BDC":
			t.actual = operands[1].Key("ActualText").Text()
			t.replacing = t.actual != ""
		case "EMC":
			t.replacing = false
		default:
			p.move(operator, operands)
			t.show(&p, operator, operands)
		}
	})
}

func (t *typesetter) drawForm(form, resources pdf.Value, p pen, depth int) {
	if form.Key("Subtype").Name() != "Form" {
		return
	}
	if own := form.Key("Resources"); !own.IsNull() {
		resources = own
	}
	if m := form.Key("Matrix"); !m.IsNull() {
		p.page = matrixOf(m.Index).then(p.page)
	}
	t.draw(form, resources, p, depth+1)
}

func (p *pen) move(operator string, operands []pdf.Value) {
	operand := func(i int) pdf.Value { return operands[i] }
	first, second := operands[0].Float64(), operands[1].Float64()
	startLine := func(m matrix) { p.text, p.lineStart = m, m }
	switch operator {
	case "cm":
		p.page = matrixOf(operand).then(p.page)
	case "BT":
		startLine(identity())
	case "Tm":
		startLine(matrixOf(operand))
	case "TD":
		p.leading = -second
		fallthrough
	case "Td":
		startLine(p.lineStart.moved(first, second))
	case `"`:
		p.wordSpace, p.letterSpace = first, second
		fallthrough
	case "T*", "'":
		startLine(p.lineStart.moved(0, -p.leading))
	case "TL":
		p.leading = first
	case "Tc":
		p.letterSpace = first
	case "Tw":
		p.wordSpace = first
	case "Tz":
		p.stretch = first / 100
	}
}

func (t *typesetter) show(p *pen, operator string, operands []pdf.Value) {
	switch operator {
	case "Tj", "'":
		t.add(p, operands[0].RawString())
	case `"`:
		t.add(p, operands[2].RawString())
	case "TJ":
		for i := range operands[0].Len() {
			item := operands[0].Index(i) // codes, or a step back
			t.add(p, item.RawString())
			p.text = p.text.moved(-item.Float64()/1000*p.size*p.stretch, 0)
		}
	}
}

func (t *typesetter) add(p *pen, codes string) {
	if codes == "" || p.font == nil {
		return
	}
	at := p.text.then(p.page)
	size := math.Abs(p.size) * math.Hypot(at[2], at[3])
	// The step from the last piece is measured along the line and across it, as a page may be turned.
	sin, cos := math.Sincos(math.Atan2(at[1], at[0]))
	dx, dy := at[4]-t.x, at[5]-t.y
	if along, across := dx*cos+dy*sin, dy*cos-dx*sin; math.Abs(across) > max(size, t.size)/2 {
		t.endLine()
	} else if along > wordGap*size || along < -size {
		t.text.WriteByte(' ')
	}
	text := p.font.Decode(codes)
	if t.replacing {
		text, t.actual = t.actual, ""
	}
	if t.text.WriteString(text); strings.TrimSpace(text) != "" {
		t.size = max(t.size, size)
	}
	p.text = p.text.moved(p.font.advance(codes, p), 0)
	end := p.text.then(p.page)
	t.x, t.y = end[4], end[5]
}

func (t *typesetter) endLine() {
	if text := strings.TrimSpace(t.text.String()); text != "" {
		t.lines = append(t.lines, line{text: ligatures.Replace(text), size: math.Round(t.size*2) / 2, y: t.y})
	}
	t.text.Reset()
	t.size = 0
}
