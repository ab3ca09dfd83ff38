package audit

import (
	"slices"
	"time"
)

// checkCopies allows a reply to come twice only as a send in doubt may: flagged,
// after the whole wait, and with no word from Meta in that time.
//
// Nobody outside can tell when flowai began a send, since its process may freeze
// before the call leaves. So the wait is counted from the earliest that it could
// have begun: when its message had been said and the reply before it had come.
func (k *check) checkCopies(resendAfter time.Duration) {
	var earliest time.Time
	for _, e := range k.events(Listed) {
		earliest = e.At
	}
	for _, r := range k.replies {
		for _, label := range r.Labels {
			if m := k.message(label); m != nil && m.At.After(earliest) {
				earliest = m.At
			}
		}
		due := earliest.Add(resendAfter)
		switch extra := len(r.copies) - max(len(r.rows), 1); {
		case extra <= 0:
		case !slices.ContainsFunc(r.rows, func(row Row) bool { return row.Resent }):
			k.found(Doubled, r.at, "the reply %q came %d times, and is not flagged as resent", r.text, len(r.copies))
		case len(r.rows) > 1: // there is no telling which copy is whose
			k.verdict.FlaggedCopies += extra
		case r.copies[1].At.Before(due):
			k.found(BlindResend, r.at, "the reply %q came again within %v", r.text, r.copies[1].At.Sub(earliest).Round(time.Millisecond))
		case len(r.reports) > 0 && r.reports[0].At.Before(due):
			k.found(BlindResend, r.at, "the reply %q came again though Meta had confirmed it in time", r.text)
		default:
			k.verdict.FlaggedCopies += extra
		}
		if r.First == Sorry {
			k.verdict.Fallbacks += len(r.rows)
		}
		if r.at.After(earliest) {
			earliest = r.at
		}
	}
}
