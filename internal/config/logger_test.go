package config

import (
	"strings"
	"testing"
)

func TestLoggerFollowsLevelAndFormat(t *testing.T) {
	for format, want := range map[string]string{"json": `"msg":"loud"}` + "\n", "text": "\tWARN\tloud\n"} {
		var out strings.Builder
		log := NewLogger(Config{LogLevel: "warn", LogFormat: format}, &out)
		log.Info("quiet")
		log.Warn("loud")
		if got := out.String(); !strings.HasSuffix(got, want) || strings.Contains(got, "quiet") {
			t.Errorf("%s: %q", format, got)
		}
	}
}
