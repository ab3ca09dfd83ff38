// Package script runs a flow's JavaScript. A script can reach nothing but its
// arguments, and gives the same result for the same arguments, time and seed:
// its local time is UTC.
package script

import (
	_ "embed" // for the prelude
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// The limits of a script.
const (
	MaxSourceBytes = 64 << 10
	MaxResultBytes = 256 << 10
	MaxCallDepth   = 200
	MaxDuration    = 250 * time.Millisecond
	// MaxLength bounds the lists and texts that a built-in function walks or makes.
	MaxLength = 1 << 20
)

const sourceName = "script"

// Program is a compiled script. It is safe for concurrent use.
type Program struct {
	code *goja.Program
	// prelude is nil for a script that does not name Date.
	prelude *goja.Program
}

//go:embed utc.js
var utcPrelude string

// Compile reads the body of a function: its return statement gives the result.
func Compile(source string) (*Program, error) {
	if len(source) > MaxSourceBytes {
		return nil, fmt.Errorf("the script takes more than %d bytes", MaxSourceBytes)
	}
	// A comment that names a source map would have the parser read that file.
	tree, err := parser.ParseFile(nil, sourceName, "(function(){"+source+"\n})()", 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, syntaxError(err)
	}
	code, err := goja.CompileAST(tree, false)
	if err != nil {
		return nil, syntaxError(err)
	}
	p := &Program{code: code}
	if strings.Contains(source, "Date") {
		p.prelude = goja.MustCompile("utc.js", utcPrelude, false)
	}
	return p, nil
}

// Run gives what the script returns, as JSON would hold it, with whole
// numbers as int. The arguments are copied to global names. An error never
// quotes a value, which may be sensitive.
func (p *Program) Run(args map[string]any, now time.Time, seed uint64) (any, error) {
	value, err := p.attempt(args, now, seed, nil)
	// An attempt is timed by the clock, which also runs while the machine does other work.
	// So a script has more of them, until it has really had the processor for a good while.
	var used time.Duration
	for n := 1; errors.Is(err, ErrTooSlow) && used < MaxDuration/2 && n < maxAttempts; n++ {
		var m meter
		value, err = p.attempt(args, now, seed, &m)
		used += m.stop()
	}
	return value, err
}

const maxAttempts = 20

// ErrTooSlow is the one failure that depends on the machine.
var ErrTooSlow = fmt.Errorf("the script ran for more than %v", MaxDuration)

// goja gives patterns that backtrack to regexp2, which heeds no interrupt and has only this one setting.
func init() { regexp2.DefaultMatchTimeout = 2 * MaxDuration }

func (p *Program) attempt(args map[string]any, now time.Time, seed uint64, m *meter) (any, error) {
	vm := goja.New()
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetMaxCallStackSize(MaxCallDepth)
	vm.SetTimeSource(func() time.Time { return now })
	vm.SetRandSource(rand.New(rand.NewPCG(seed, 0)).Float64)

	type outcome struct {
		value any
		err   error
	}
	// A built-in function does not heed an interrupt, so the caller must not wait for one.
	done := make(chan outcome, 1)
	go func() {
		if m != nil {
			defer m.start()()
		}
		defer func() {
			if recover() != nil {
				done <- outcome{err: errors.New("the script broke the JavaScript engine")}
			}
		}()
		value, err := p.evaluate(vm, args)
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-time.After(MaxDuration):
		vm.Interrupt(ErrTooSlow)
		return nil, ErrTooSlow
	}
}

func (p *Program) evaluate(vm *goja.Runtime, args map[string]any) (any, error) {
	codec := vm.Get("JSON").ToObject(vm)
	parse, _ := goja.AssertFunction(codec.Get("parse"))
	stringify, _ := goja.AssertFunction(codec.Get("stringify"))
	if p.prelude != nil {
		if _, err := vm.RunProgram(p.prelude); err != nil {
			return nil, runError(vm, err)
		}
	}
	confine(vm)
	// Through JSON, so that a script holds no Go value and sees keys in a fixed order.
	for _, name := range slices.Sorted(maps.Keys(args)) {
		data, err := json.Marshal(args[name])
		if err != nil {
			return nil, fmt.Errorf("the script's argument %q is not a JSON value", name)
		}
		value, err := parse(nil, vm.ToValue(string(data)))
		if err != nil || vm.Set(name, value) != nil {
			return nil, fmt.Errorf("a script cannot have an argument named %q", name)
		}
	}
	result, err := vm.RunProgram(p.code)
	if err != nil {
		return nil, runError(vm, err)
	}
	if result, err = settled(result); err != nil {
		return nil, err
	}
	text, err := stringify(nil, result)
	if err != nil {
		return nil, errors.New("the script's result is not a JSON value")
	}
	if goja.IsUndefined(text) {
		return nil, nil
	}
	return decodeResult(text.String())
}
