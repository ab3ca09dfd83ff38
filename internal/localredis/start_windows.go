package localredis

import (
	"context"
	"fmt"

	"go.uber.org/zap"
)

// Start always fails with ErrNotInstalled: neither Redis nor Valkey supports Windows.
func Start(context.Context, string, *zap.Logger) (*Server, error) {
	return nil, fmt.Errorf("%w on Windows; set FLOWAI_REDIS_URL, or run flowai under WSL", ErrNotInstalled)
}
