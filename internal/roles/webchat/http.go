package webchat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
)

// maxBodyBytes has room for the longest text, with every character escaped.
const maxBodyBytes = 64 << 10

// readJSON takes an empty body for an empty object.
func readJSON(c echo.Context, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge("the body is over %d KB", maxBodyBytes>>10)
	} else if err != nil {
		return badRequest("the body could not be read")
	}
	if len(bytes.TrimSpace(body)) == 0 {
		return nil
	}
	err = json.Unmarshal(body, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return badRequest("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	} else if err != nil {
		return badRequest("the body is not the JSON object that this route takes")
	}
	return nil
}

func badRequest(format string, args ...any) error {
	return echo.NewHTTPError(http.StatusBadRequest, fmt.Sprintf(format, args...))
}

func tooLarge(format string, args ...any) error {
	return echo.NewHTTPError(http.StatusRequestEntityTooLarge, fmt.Sprintf(format, args...))
}

func tooMany(c echo.Context, what string, wait time.Duration) error {
	seconds := strconv.Itoa(int(math.Ceil(wait.Seconds())))
	c.Response().Header().Set(echo.HeaderRetryAfter, seconds)
	return echo.NewHTTPError(http.StatusTooManyRequests, "too many "+what+"; try again in "+seconds+" s")
}

func unavailable(c echo.Context, detail string, cause error) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	return echo.NewHTTPError(http.StatusServiceUnavailable, detail).SetInternal(cause)
}
