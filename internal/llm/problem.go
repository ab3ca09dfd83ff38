package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	maxProblemBytes = 64 << 10
	maxMessageBytes = 500
	maxRetryAfter   = 24 * time.Hour
	// statusOverloaded is Anthropic's.
	statusOverloaded = 529
)

// Only OpenAI's codes are a contract. Other servers are known by their words.
var (
	spentPattern = regexp.MustCompile(`insufficient_quota|credit_balance|spend_limit|billing_hard_limit|billing_not_active|invalid_api_key|` +
		`credit balance is too low|api key not valid|valid api key|api key expired`)
	tooLongPattern = regexp.MustCompile(`context[_ ](length|window|size)|maximum model length|prompt is too long|` +
		`input token count.*exceeds|request too large|reduce the length`)
	reasoningPattern = regexp.MustCompile(`encrypted[_ ]content|encrypted reasoning|'reasoning' (item|was provided)|'rs_\w+' not found`)
	passingPattern   = regexp.MustCompile(`server_error|rate_limit|slow_down|overloaded|timeout`)
	// maskedKeyPattern finds a key that is echoed with its middle starred out.
	maskedKeyPattern = regexp.MustCompile(`[\w-]*\*{3,}[\w-]*`)
)

// loose is text that some servers give as another JSON value.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(l)) != nil {
		*l = loose(data)
	}
	return nil
}

// problem is a provider's account of a failure.
type problem struct {
	Type, Code, Message loose
	// Detail is FastAPI's message. ErrorType and Metadata are where OpenRouter gives the true cause.
	Detail    loose
	ErrorType loose `json:"error_type"`
	Metadata  loose
	Error     *problem
}

func (p *problem) UnmarshalJSON(data []byte) error {
	type fields problem
	if json.Unmarshal(data, (*fields)(p)) != nil {
		return json.Unmarshal(data, &p.Message)
	}
	if inner := p.Error; inner != nil {
		inner.ErrorType = cmp.Or(inner.ErrorType, p.ErrorType)
		*p = *inner
	}
	return nil
}

func readProblem(body []byte) (p problem) {
	var list []problem // as Gemini gives it
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		return list[0]
	}
	if json.Unmarshal(body, &p) != nil && !bytes.Contains(body, []byte("<")) {
		p.Message = loose(body)
	}
	return p
}

func (p problem) fault(status int) Fault {
	if code, err := strconv.Atoi(string(p.Code)); err == nil && status == http.StatusOK {
		status = code
	}
	said := strings.ToLower(fmt.Sprintln(p.Type, p.Code, p.ErrorType, p.Message, p.Detail, p.Metadata))
	switch {
	case status == http.StatusUnauthorized, status == http.StatusPaymentRequired, status == http.StatusForbidden, spentPattern.MatchString(said):
		return Account
	case status == http.StatusRequestEntityTooLarge, tooLongPattern.MatchString(said):
		return TooLong
	case reasoningPattern.MatchString(said):
		return BadReasoning
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests,
		status >= http.StatusInternalServerError, status == http.StatusOK && passingPattern.MatchString(said):
		return Transient
	}
	return Rejected
}

// refused is a failure that the provider reported, which it may do with status 200.
func (c *client) refused(status int, header http.Header, p problem) error {
	e := Error{Fault: p.fault(status), Status: status, RetryAfter: retryAfter(header)}
	e.MayBeBilled = e.Fault != TooLong && e.Fault != Account &&
		(status == http.StatusOK || status >= http.StatusInternalServerError && status != http.StatusServiceUnavailable && status != statusOverloaded)
	if e.Fault == Transient && header.Get("X-Should-Retry") == "false" {
		e.Fault = Rejected
	}
	what, why := fmt.Sprintf("answered with status %d", status), string(cmp.Or(p.Message, p.Detail))
	switch {
	case status == http.StatusOK:
		what = "failed"
	case status == http.StatusUnauthorized:
		why = "the key is refused" // its own words quote the key, in one form or another
	case status/100 == 3:
		why = "redirects are not followed, so correct the base URL"
	}
	if code := cmp.Or(p.Code, p.Type); code != "" && string(code) != strconv.Itoa(status) {
		what += " (" + string(code) + ")"
	}
	if strings.TrimSpace(why) != "" {
		if why == string(cmp.Or(p.Message, p.Detail)) {
			e.summary = c.fail(e, "the provider %s", what).Error()
		}
		what += ": " + why
	}
	return c.fail(e, "the provider %s", what)
}

// fail gives an error its message: one short line, without the key.
func (c *client) fail(e Error, format string, args ...any) error {
	// First, or dropping a stray byte could join the halves of a key that was not found.
	text := strings.ToValidUTF8(strings.ReplaceAll(fmt.Sprintf(format, args...), "\x00", ""), "")
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "[key]")
	}
	text = strings.Join(strings.Fields(maskedKeyPattern.ReplaceAllString(text, "[key]")), " ")
	if len(text) > maxMessageBytes {
		text = strings.ToValidUTF8(text[:maxMessageBytes], "") + "…"
	}
	e.Message = text
	return &e
}

func retryAfter(header http.Header) time.Duration {
	wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms")
	if err != nil {
		wait, err = time.ParseDuration(header.Get("Retry-After") + "s")
	}
	if err != nil {
		// A date is by the provider's clock.
		until, untilErr := http.ParseTime(header.Get("Retry-After"))
		if now, nowErr := http.ParseTime(header.Get("Date")); untilErr == nil && nowErr == nil {
			wait = until.Sub(now)
		}
	}
	return min(max(wait, 0), maxRetryAfter)
}
