package flowtest_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheManualsExample(t *testing.T) {
	page, err := os.ReadFile("../../docs/testing.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```(?:yaml|text)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) != 5 {
		t.Fatalf("found %d examples, want resources, tests and a report, then an agent and its tests", len(examples))
	}
	got := printed(t, files{"tracking.yaml": examples[0][1], "tracking.test.yaml": examples[1][1]}, ".")
	if diff := cmp.Diff(examples[2][1], got); diff != "" {
		t.Errorf("(-page +got):\n%s", diff)
	}
	got = printed(t, files{"returns.yaml": examples[3][1], "returns.test.yaml": examples[4][1]}, ".")
	if strings.Count(got, "ok    ") != 2 || strings.Contains(got, "FAIL") {
		t.Error(got)
	}
}
