package flow

// maxTracedBytes is the size past which a changed value is cut.
const maxTracedBytes = 256

func (r *runner) noteStep(resumed bool) {
	const usualSteps = 4
	if r.turn.Trace.Steps == nil {
		r.turn.Trace.Steps = make([]Step, 0, usualSteps)
	}
	top := r.top()
	r.turn.Trace.Steps = append(r.turn.Trace.Steps, Step{Flow: top.Flow, Version: top.Version, Block: top.Block, Resumed: resumed})
}

// step is the place of the current block in the trace. What comes before any block belongs to the first.
func (r *runner) step() int { return max(0, len(r.turn.Trace.Steps)-1) }

func (r *runner) noteExit(exit string) {
	if steps := r.turn.Trace.Steps; len(steps) > 0 && steps[len(steps)-1].Exit == "" {
		steps[len(steps)-1].Exit = exit
	}
}

func (r *runner) noteError(cause string) {
	if steps := r.turn.Trace.Steps; len(steps) > 0 {
		steps[len(steps)-1].Error = cause
	}
}

// noteChanges records assignments to the top frame. A subflow's variables are
// named flow.variable, as they may share a name with their caller's.
func (r *runner) noteChanges(bindings []binding) {
	top := r.top()
	for _, b := range bindings {
		name, value := b.name, b.value
		if top.isSecret(name) {
			// Emptying a variable tells nothing.
			value, r.turn.Sensitive = Mask, r.turn.Sensitive || value != nil && value != ""
		} else if sizeOf(value) > maxTracedBytes {
			text, _ := format(value) // a canonical value always encodes
			value = shorten(text, maxTracedBytes)
		}
		if len(r.stack) > 1 {
			name = top.Flow + "." + name
		}
		if r.turn.Trace.Changed == nil {
			r.turn.Trace.Changed = Values{}
		}
		r.turn.Trace.Changed[name] = value
	}
}
