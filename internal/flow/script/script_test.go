package script_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/flowai/flowai/internal/flow/script"
)

func TestMain(m *testing.M) {
	time.Local = time.FixedZone("elsewhere", 5*3600) // which no script may notice
	os.Exit(m.Run())
}

func run(source string, args map[string]any, seed uint64) (any, error) {
	p, err := script.Compile(source)
	if err != nil {
		return nil, err
	}
	return p.Run(args, time.Date(2027, 3, 9, 22, 0, 0, 0, time.UTC), seed)
}

func TestResults(t *testing.T) {
	args := map[string]any{"prices": []any{1.5, 2.5}, "cart": map[string]any{"b": 1, "a": nil}}
	for source, want := range map[string]any{
		"return prices.reduce((a, b) => a + b) // the sum":         4,
		"prices.push(1); cart.c = 2; return {n: [prices[0], NaN]}": map[string]any{"n": []any{1.5, nil}},
		"return Object.keys(cart).join('-').padEnd(4, '!')":        "a-b!",
		"let nothing": nil,
		"return (async () => 1 + await Promise.resolve(2))()":             3,
		"try { [1].map(() => { throw 7 }) } catch (e) { return e }":       7,
		"return [typeof require, typeof fetch, typeof setTimeout].join()": "undefined,undefined,undefined",
		"return 1\n//# sourceMappingURL=missing.map":                      1,
		"return new Date()": "2027-03-09T22:00:00.000Z",
		"const d = new Date(); return [d.getDate(), d.getHours(), d.getDay()]":                                                   []any{9, 22, 2},
		"return [new Date(2027, 0, 2), new Date('2027-01-02T00:00')].join('|')":                                                  "Sat, 02 Jan 2027 00:00:00 GMT|Sat, 02 Jan 2027 00:00:00 GMT",
		"return ['2027-01-02', '2027-01-02 00:00', '2027-01-01T21:00:00-03:00', 'Jan 2, 2027'].map(t => new Date(t).getHours())": []any{0, 0, 0, 0},
	} {
		got, err := run(source, args, 1)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", source, err, diff)
		}
	}
	if len(args["cart"].(map[string]any)) != 2 {
		t.Errorf("a script changed its arguments: %v", args)
	}
}

func TestRandomFollowsTheSeed(t *testing.T) {
	const source = "return Math.random()"
	first, _ := run(source, nil, 1)
	again, _ := run(source, nil, 1)
	other, _ := run(source, nil, 2)
	if first != again || first == other {
		t.Errorf("got %v and %v from one seed, and %v from another", first, again, other)
	}
}

func TestErrorsHoldNoValues(t *testing.T) {
	const secret = "hunter2"
	for source, want := range map[string]string{
		"\nreturn (;":                          "line 2 of the script",
		strings.Repeat(" ", 1<<17):             "the script takes more than",
		"\nthrow new Error(secret)":            "threw an error on its line 2",
		"throw {name: secret}":                 "threw an error",
		"throw {get name() { throw secret }}":  "threw an error",
		"return null[secret]":                  "threw a TypeError on its line 1",
		"try { for (;;); } finally { return }": "ran for more than",
		"const f = () => f(); f()":             "calls nest more than",
		"return secret.repeat(1e9)":            "RangeError",
		"return Array(1e9).fill(0)":            "RangeError",
		"return secret.repeat(4e4)":            "result takes more than",
		"const a = []; a.push(a); return a":    "not a JSON value",
	} {
		_, err := run(source, map[string]any{"secret": secret}, 1)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
}

// A script that names Date is compiled together with utc.js.
func BenchmarkCompileWithDate(b *testing.B) {
	for b.Loop() {
		if _, err := script.Compile("return Date.now()"); err != nil {
			b.Fatal(err)
		}
	}
}
