package localredis

import (
	"context"
	"fmt"

	"go.uber.org/zap"
)

// Start always fails with ErrNotInstalled: neither Redis nor Valkey supports Windows.
func Start(ctx context.Context, _ string, _ *zap.Logger) (*Server, error) {
	return nil, Installed(ctx)
}

// Installed reports, as ErrNotInstalled, why Start would find nothing to run.
func Installed(context.Context) error {
	return fmt.Errorf("%w on Windows; set FLOWAI_REDIS_URL, or run flowai under WSL", ErrNotInstalled)
}
