package flow

import (
	"fmt"
	"strconv"

	"github.com/flowai/flowai/internal/message"
)

// painter renders the many texts of one message, and keeps the first error
// aside. Without a runner it makes a sketch for Lint, in which every
// expression gives a short number that differs from option to option.
type painter struct {
	r       *runner
	masking bool
	// naming is for [Sketch]: expressions give their names, and no fault stops the drawing.
	naming bool

	secret  bool // whether a sensitive value has been shown
	size    int
	options []option
	err     error
}

// paint renders a message, and again with masks if it shows a sensitive value.
func paint(r *runner, draw func(*painter) message.Content) (Message, []option, error) {
	p := &painter{r: r}
	m := Message{Content: draw(p)}
	if p.secret && p.err == nil {
		m.Masked = new(draw(&painter{r: r, masking: true}))
	}
	return m, p.options, p.err
}

func (p *painter) fail(err error) {
	if p.err == nil && !p.naming {
		p.err = err
	}
}

func (p *painter) charge(bytes int) {
	if p.size += bytes; p.size > MaxMessageBytes {
		p.fail(fmt.Errorf("the message would take more than %d bytes", MaxMessageBytes))
	}
}

func (p *painter) text(t template) string {
	if p.err != nil || t == nil {
		return ""
	}
	text, err := t.fill(p.expression)
	p.fail(err)
	p.charge(len(text))
	return text
}

// required renders a text without which the message would be refused.
func (p *painter) required(what string, t template) string {
	text := p.text(t)
	if isBlank(text) {
		p.fail(fmt.Errorf("%s is blank", what))
	}
	return text
}

func (p *painter) expression(e *expression) (string, error) {
	if p.naming {
		return e.standIn(), nil
	}
	if p.r == nil {
		return strconv.Itoa(len(p.options) + 1), nil
	}
	p.r.sawSecret = false
	text, err := e.text(p.r)
	if p.r.sawSecret && text != "" {
		if p.secret = true; p.masking {
			return Mask, err
		}
	}
	return text, err
}

func (p *painter) values(all assignments) Values {
	if p.err != nil || p.r == nil {
		return nil
	}
	bindings, err := all.evaluate(p.r)
	p.fail(err)
	p.secret = p.secret || anySecret(bindings)
	values := collect(bindings, p.masking)
	p.charge(sizeOf(map[string]any(values)))
	return values
}

// exact is false for a sketch and for a masked copy, whose values are not worth checking.
func (p *painter) exact() bool { return p.r != nil && !p.masking }
