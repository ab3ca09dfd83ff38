package configs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flowai/flowai/configs"
	"github.com/flowai/flowai/internal/flowtest"
	"github.com/flowai/flowai/internal/resource"
)

func namedSecret(name string) (string, bool) { return "from " + name, true }

func TestBotsPassTheirTestsAndReachEveryBlock(t *testing.T) {
	for _, folder := range []string{"demo", "starter"} {
		t.Run(folder, func(t *testing.T) {
			documents, tests, err := flowtest.Load([]string{folder}, namedSecret)
			if err != nil {
				t.Fatal(err)
			}
			for _, finding := range resource.Lint(documents) {
				t.Error(finding)
			}
			report, err := flowtest.Run(documents, tests)
			if err != nil {
				t.Fatal(err)
			}
			if report.Failed()+report.Missed() > 0 {
				report.Print(t.Output())
				t.Fail()
			}
		})
	}
}

func TestDemoReadsOnlyItsChannelsSecrets(t *testing.T) {
	var read []string
	_, err := resource.LoadFS(configs.Demo, func(name string) (string, bool) {
		read = append(read, name)
		return namedSecret(name)
	})
	const want = "DEMO_ACCESS_TOKEN DEMO_APP_SECRET DEMO_INSTAGRAM_ACCESS_TOKEN DEMO_INSTAGRAM_APP_SECRET DEMO_VERIFY_TOKEN"
	if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(read))), " "); got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
