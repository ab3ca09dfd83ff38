package choreo

import (
	"strings"
	"testing"

	"github.com/flowai/flowai/internal/testserver"
)

func TestALogOfDeletedWorkIsRewrittenEarlyUnlessTheOperatorChose(t *testing.T) {
	t.Parallel()
	w := newWorld(t, onServer(testserver.StartRedis(t).URL()))
	rewrites := func() string {
		w.bus.compactLog(t.Context())
		return w.redis.InfoMap(t.Context(), "persistence").Item("Persistence", "aof_rewrites")
	}
	equal(t, "rewrites of a short log", rewrites(), "0")
	for range 17 {
		must(t, w.redis.Set(t.Context(), "churn", strings.Repeat("x", 1<<20), 0).Err())
	}
	must(t, w.redis.Del(t.Context(), "churn").Err())

	must(t, w.redis.ConfigSet(t.Context(), "auto-aof-rewrite-percentage", "0").Err())
	equal(t, "rewrites against the operator's choice", rewrites(), "0")
	must(t, w.redis.ConfigSet(t.Context(), "auto-aof-rewrite-percentage", "100").Err())
	equal(t, "rewrites", rewrites(), "1")
}
