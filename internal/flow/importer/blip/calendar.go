package blip

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/flowai/flowai/internal/flow/importer"
)

var calendarName = regexp.MustCompile(`^(?:(today|tomorrow|yesterday)\.)?(?:(plus|minus)(\d{1,4})(second|minute|hour|day|week|month|year)s?\.)?(\w+)$`)

// calendarValue is in UTC, as Blip's calendar is. Its months have 30 days, and its years 365.
func calendarValue(name string) (value importer.Part, known bool) {
	match := calendarName.FindStringSubmatch(name)
	if match == nil {
		return value, false
	}
	const day = 24 * 3600
	count, _ := strconv.Atoi(match[3])
	unit := map[string]int{"second": 1, "minute": 60, "hour": 3600, "day": day, "week": 7 * day, "month": 30 * day, "year": 365 * day}[match[4]]
	seconds := map[string]int{"tomorrow": day, "yesterday": -day}[match[1]] + map[string]int{"plus": 1, "minus": -1}[match[2]]*count*unit
	moment := "now"
	if seconds%3600 != 0 {
		moment = fmt.Sprintf(`addTime(now, "%ds")`, seconds)
	} else if seconds != 0 {
		moment = fmt.Sprintf(`addTime(now, "%dh")`, seconds/3600)
	}
	utc := "inUTC(" + moment + ")"
	number := func(digits string) string { return "string(asNumber(" + utc + digits + "))" }
	expression := map[string]string{
		"datetime": utc, "date": utc + "[:10]", "year": utc + "[:4]", "time": utc + "[11:16]",
		"month": number("[5:7]"), "day": number("[8:10]"), "hour": number("[11:13]"), "minute": number("[14:16]"), "second": number("[17:19]"),
		"unixtime": "string(unixTime(" + moment + "))", "unixtimemilliseconds": "string(unixTime(" + moment + ") * 1000)",
		"dayofweek": `["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"][weekday(` + utc + "[:10])]",
	}[match[5]]
	return computed(expression), expression != ""
}
