package flow

import (
	"cmp"
	"errors"
	"strconv"
)

// Options makes a message's options from a list.
type Options struct {
	From        string `json:"from" jsonschema_description:"An expression that gives the list."`
	Label       string `json:"label,omitempty" jsonschema_description:"An expression over item that gives its title. By default, the item."`
	Value       string `json:"value,omitempty" jsonschema_description:"An expression over item that gives input.choice. By default, its position from 1."`
	Description string `json:"description,omitempty" jsonschema_description:"An expression over item that gives a second line."`
	OnEmpty     string `json:"onEmpty,omitempty" jsonschema_description:"The block to enter, sending nothing, if the list is empty."`
}

type listedOptions struct {
	from    *expression
	each    button
	onEmpty *block
}

func (c *compiler) options(at path, o *Options) *listedOptions {
	if o == nil {
		return nil
	}
	overItem := func(field, source string) template {
		if source == "" {
			return nil
		}
		return template{{expression: c.expressionOver(itemName, at.field(field), source)}, {}}
	}
	return &listedOptions{
		from: c.expression(at.field("from"), o.From),
		each: button{
			title:       overItem("label", cmp.Or(o.Label, itemName)),
			id:          overItem("value", o.Value),
			description: overItem("description", o.Description),
		},
		onEmpty: c.branch(at.field("onEmpty"), o.OnEmpty),
	}
}

var errNoOptions = errors.New("the list of options is empty, and there is no onEmpty")

// listed adds an option for each item. Null counts as an empty list.
func (p *painter) listed(l *listedOptions) {
	if l == nil || p.r == nil || p.masking {
		return
	}
	p.r.sawSecret = false
	value, err := l.from.value(p.r)
	secret := p.r.sawSecret
	items, isList := value.([]any)
	switch {
	case err != nil:
		p.fail(err)
	case !isList && value != nil:
		p.fail(l.from.failure(errors.New("options must come from a list")))
	case len(items) == 0:
		p.fail(errNoOptions)
	}
	for i, item := range items {
		p.r.local = binding{value: item, secret: secret}
		p.offer(func() option {
			o := option{Item: Values{itemName: item}}
			o.Title, o.Description = p.text(l.each.title), p.text(l.each.description)
			if o.ID = p.text(l.each.id); l.each.id == nil {
				o.ID = strconv.Itoa(i + 1)
			}
			p.secret = p.secret || secret
			return o
		})
	}
}
