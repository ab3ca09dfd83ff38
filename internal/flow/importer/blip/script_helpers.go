package blip

import (
	_ "embed" // for the scripts
	"regexp"
	"strings"
)

var (
	//go:embed clock.js
	clockScript string
	//go:embed zone.js
	zoneScript string

	usesClock = regexp.MustCompile(`\btime\.(?:parseDate|dateToString|sleep)\(`)
	// namedZone and dateFormat find the options of those helpers, and unknownField what they cannot do.
	namedZone    = regexp.MustCompile(`timeZone["']?\s*:\s*["']?([\w/]+)`)
	dateFormat   = regexp.MustCompile(`format["']?\s*:\s*("[^"]*"|'[^']*'|\w)`)
	unknownField = regexp.MustCompile(`^\w|MMM|ddd|hh|tt|\b[dMHhms]\b`)
)

const consoleScript = "globalThis.console = new Proxy({}, {get: () => () => {}});\n"

// helpers gives what Blip's engine has and ours lacks, as far as the script uses it.
func (a *arguments) helpers(written action, source string) (prelude string) {
	second := written.kind == "executescriptv2"
	if second && strings.Contains(source, "console.") {
		prelude = consoleScript
	}
	switch {
	case second && usesClock.MatchString(source):
		a.checkClock(source)
		a.values["$now"], prelude = "now", prelude+clockScript
	case !second && written.settings.get("localTimeZoneEnabled").isTrue() && strings.Contains(source, "Date"):
		a.values["$now"], prelude = "now", prelude+zoneScript
	default:
		return prelude
	}
	a.Remark("", "", "Scripts that used the bot's time zone use the flow's, which is São Paulo's until you change it.")
	return prelude
}

func (s *scope) checkClock(source string) {
	for _, zone := range namedZone.FindAllStringSubmatch(source, -1) {
		if zone[1] != "America/Sao_Paulo" {
			s.todo("Shift its times by that zone's offset.", "The script names the time zone %s, and here has only the flow's.", zone[1])
		}
	}
	for _, format := range dateFormat.FindAllStringSubmatch(source, -1) {
		if unknownField.MatchString(format[1]) {
			s.todo("Try it, or use formatDate.", "A format of dates in the script may have more than yyyy, yy, MM, dd, HH, mm, ss, f and K, which are all that work here.")
		}
	}
}
