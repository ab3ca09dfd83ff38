package flow

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/flowai/flowai/internal/flow/answer"
)

// Bounds on the functions whose work a customer's text could multiply.
const (
	// MaxComparedPairs bounds the product of the lengths that editDistance is given.
	MaxComparedPairs = 1 << 22
	// MaxPatternTime bounds one call of matchesPattern.
	MaxPatternTime = 250 * time.Millisecond
)

func callEditDistance(a *arguments) any {
	from, to := []rune(a.text(0)), []rune(a.text(1))
	if len(from)*len(to) > MaxComparedPairs {
		a.fail(errors.New("the texts are too long to compare"))
		return nil
	}
	row := make([]int, len(to)+1)
	for j := range row {
		row[j] = j
	}
	for i := range from {
		diagonal := row[0]
		row[0]++
		for j := range to {
			if from[i] != to[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(to)]
}

// callMatchesPattern gives no error of regexp2's, as those quote the text.
func callMatchesPattern(a *arguments) any {
	pattern, err := regexp2.Compile(a.text(1))
	if err != nil {
		a.fail(errors.New("the pattern is not a regular expression"))
		return nil
	}
	pattern.MatchTimeout = MaxPatternTime
	matches, err := pattern.MatchString(a.text(0))
	if err != nil {
		a.fail(fmt.Errorf("the pattern ran for more than %v", MaxPatternTime))
	}
	return matches
}

func callFindChoices(a *arguments) any {
	value, _ := canonical(a.values[1])
	items, isList := value.([]any)
	if !isList || len(items) > MaxOptions {
		a.fail(fmt.Errorf("argument 2 is not a list of up to %d titles", MaxOptions))
		return nil
	}
	titles := make([]string, len(items))
	for i, item := range items {
		titles[i], _ = format(item) // a canonical value always encodes
	}
	return answer.Choices(a.text(0), titles)
}

// callDecodeURL leaves alone a text that is not encoded as a URL's are.
func callDecodeURL(a *arguments) any {
	if text, err := url.PathUnescape(a.text(0)); err == nil {
		return text
	}
	return a.text(0)
}

func callRandomInt(a *arguments) any {
	const most = 1 << 53
	below := a.number(0)
	if below < 1 || below > most {
		a.fail(errors.New("the bound is from 1 to 2^53"))
		return nil
	}
	return a.r.random().IntN(int(below))
}

// callUUID draws from the turn's seed, so that a turn that is retried gives the same.
func callUUID(a *arguments) any {
	digits := fmt.Sprintf("%016x%016x", a.r.random().Uint64(), a.r.random().Uint64())
	return strings.Join([]string{digits[:8], digits[8:12], "4" + digits[13:16], "a" + digits[17:20], digits[20:]}, "-")
}
