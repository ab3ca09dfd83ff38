package core

import (
	"time"

	"github.com/labstack/echo/v4"
	"go.uber.org/zap"

	"github.com/flowai/flowai/internal/roles/core/rest"
	"github.com/flowai/flowai/internal/tool"
)

// Describe returns the API with nothing behind it, for its OpenAPI document and its scopes.
// So a feature must not touch the database or Redis until it is run or called.
func Describe(version string) rest.API {
	parts := Core{Tools: tool.NewRunner(tool.Options{Now: time.Now}), Version: version, Log: zap.NewNop(), Now: time.Now}.Parts()
	defer parts.Close()
	return parts.api(echo.New())
}
