package replay

import (
	"cmp"
	"math"
)

// compare gives nil if both tracks finished a turn, and did the same in it.
func compare(before, now outcome) *verdict {
	i := 0
	for i < len(before.deeds) && i < len(now.deeds) && before.deeds[i].same(now.deeds[i]) {
		i++
	}
	// Of a track that was lost, nothing is known past its last deed, and a call with no answer may yet lead to the same words.
	for _, o := range []outcome{now, before} {
		sure := len(o.deeds)
		if o.lost.Reason == NewCall {
			sure--
		}
		if o.lost.Reason != "" && i >= sure {
			return &verdict{Place: o.lost}
		}
	}
	if i == len(before.deeds) && i == len(now.deeds) {
		return nil
	}
	v := locate(before, now, i)
	v.Before, v.Now = worded(before.deeds, now.deeds, i)
	return v
}

// locate finds the block to blame for the deeds at which two turns part: the one that did them, unless the ways had forked before.
func locate(before, now outcome, parting int) *verdict {
	stepOf := func(o outcome) int {
		if parting < len(o.deeds) {
			return o.deeds[parting].step
		}
		return math.MaxInt
	}
	at := func(o outcome, step int) (p Place) {
		p.Flow, p.Block = o.blockOf(step)
		return p
	}
	was, is := stepOf(before), stepOf(now)
	if place := at(now, is); place.Block != "" && place == at(before, was) {
		return &verdict{Place: place}
	}
	fork := 0
	for fork < min(len(before.steps), len(now.steps)) && at(before, fork) == at(now, fork) {
		fork++
	}
	if first := min(was, is); first < fork {
		return &verdict{Place: at(now, first)}
	}
	if fork == 0 {
		return &verdict{Place: cmp.Or(at(now, 0), at(before, 0))}
	}
	return &verdict{Place: at(now, fork-1), Case: Case{Went: at(before, fork).Block, Goes: at(now, fork).Block}}
}
