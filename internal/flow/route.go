package flow

import (
	"errors"
	"fmt"
	"strconv"
)

// Share is one outcome of a random split.
type Share struct {
	Weight int    `json:"weight" jsonschema:"minimum=0" jsonschema_description:"Its chance, in proportion to the other weights."`
	Next   string `json:"next" jsonschema_description:"The block to enter."`
}

// destination is where a way out of a block leads.
type destination interface {
	follow(r *runner, exit string) error
}

type exit struct {
	label string
	when  *expression
	next  destination
}

func (c *compiler) exits(at path, conditions []Condition) []exit {
	var exits []exit
	for i, condition := range conditions {
		at := at.index(i)
		exits = append(exits, exit{
			label: "condition " + strconv.Itoa(i+1),
			when:  c.condition(at.field("when"), condition.When),
			next:  c.destination(at.field("next"), condition.Next),
		})
	}
	return exits
}

func (c *compiler) otherwise(at path, d Block) destination {
	if countTrue(d.Next != "", len(d.Split) > 0, d.Jump != nil) > 1 {
		c.reportf(at, "a block has at most one of next, split and jump")
	}
	switch {
	case d.Next != "":
		return c.destination(at.field("next"), d.Next)
	case len(d.Split) > 0:
		return c.split(at.field("split"), d.Split)
	case d.Jump != nil:
		return c.transfer(at.field("jump"), *d.Jump, nil)
	}
	return nil
}

func (c *compiler) destination(at path, name string) destination {
	if isComputed(name) {
		c.links.computed = true
		return computedNext{c.template(at, name)}
	}
	return c.target(at, name)
}

// route leaves the current block by its conditions.
func (r *runner) route() error {
	b := r.top().block
	for _, e := range b.exits {
		taken, err := e.when.isTrue(r)
		if err == nil && taken {
			err = e.next.follow(r, e.label)
		}
		if err != nil {
			return fmt.Errorf("output %s: %w", e.label, err)
		}
		if taken {
			return nil
		}
	}
	if b.next == nil {
		return r.finishFlow()
	}
	return b.next.follow(r, "next")
}

func (b *block) follow(r *runner, exit string) error {
	r.goTo(b, exit)
	return nil
}

type computedNext struct{ name template }

func (n computedNext) follow(r *runner, exit string) error {
	name, err := n.name.render(r)
	if err != nil {
		return fmt.Errorf("next: %w", err)
	}
	b, exists := r.top().flow.blocks[name]
	if !exists {
		return errors.New("next: the computed name is not that of a block")
	}
	return b.follow(r, exit)
}

type split struct {
	// below holds the running total of the weights.
	below  []int
	blocks []*block
}

func (c *compiler) split(at path, shares []Share) split {
	const maxWeight = 1_000_000
	var s split
	total := 0
	for i, share := range shares {
		if share.Weight < 0 || share.Weight > maxWeight {
			c.reportf(at.index(i).field("weight"), "a weight is from 0 to %d", maxWeight)
		}
		total += share.Weight
		s.below = append(s.below, total)
		s.blocks = append(s.blocks, c.target(at.index(i).field("next"), share.Next))
	}
	if total == 0 {
		c.reportf(at, "at least one weight must be more than zero")
	}
	return s
}

func (s split) follow(r *runner, _ string) error {
	drawn, i := r.random().IntN(s.below[len(s.below)-1]), 0
	for drawn >= s.below[i] {
		i++
	}
	return s.blocks[i].follow(r, "split "+strconv.Itoa(i+1))
}
