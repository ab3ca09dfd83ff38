package choreo

import (
	"context"
	"embed"
	"fmt"
	"strings"

	"github.com/goccy/go-json"
	"github.com/redis/go-redis/v9"

	"github.com/flowai/flowai/internal/choreo/topology"
)

//go:embed lua
var luaFiles embed.FS

type scripts struct {
	step, signal, intervene, timers, upkeep, ledger, forget, stats, presence *redis.Script
}

// newScripts joins each script from its parts. They drain work, so they may run on a full Redis.
func newScripts(plain bool) scripts {
	draining := "#!lua flags=allow-oom\n"
	if plain {
		draining = ""
	}
	return scripts{
		step:      join(draining, "session", "notices", "groups", "lanes", "gates", "batches", "leases", "commit", "fetch", "step"),
		signal:    join(draining, "signal"),
		intervene: join(draining, "session", "notices", "intervene"),
		timers:    join(draining, "session", "timers"),
		forget:    join(draining, "lanes", "forget"),
		ledger:    join(draining, "ledger"),
		stats:     join(draining, "groups", "stats"),
		presence:  join(draining, "presence"),
		upkeep:    join(draining, "groups", "upkeep"),
	}
}

func join(header string, parts ...string) *redis.Script {
	var source strings.Builder
	source.WriteString(header + routesInLua())
	for _, part := range append([]string{"prelude"}, parts...) {
		text, err := luaFiles.ReadFile("lua/" + part + ".lua")
		if err != nil {
			panic(err)
		}
		source.Write(text)
	}
	return redis.NewScript(source.String())
}

// routesInLua gives, for each mode, its stream and group, and the JSON that goes before a customer's message there.
func routesInLua() string {
	table := "local ROUTES = {"
	for _, route := range topology.Routes() {
		opening := `{"input":`
		if route.InputKind != "" {
			opening = fmt.Sprintf(`{"kind":%q,"input":`, route.InputKind)
		}
		for _, group := range topology.Groups() {
			if group.Stream == route.Stream {
				table += fmt.Sprintf("%s = {stream = %q, group = %q, opening = %q},", route.Mode, route.Stream, group.Name, opening)
			}
		}
	}
	return table + "}\n"
}

// common is the part of a request that every script reads.
type common struct {
	Prefix     string `json:"prefix"`
	SessionTTL int64  `json:"sessionTtl"`
	Now        int64  `json:"now,omitempty"`
}

func (b *Bus) common() common {
	c := common{Prefix: b.opts.Prefix, SessionTTL: b.opts.SessionTTL.Milliseconds()}
	if b.opts.simulatedTime {
		c.Now = b.opts.Now().UnixMilli()
	}
	return c
}

// call runs a script once. It never retries: after an error, nobody knows whether the script ran.
func (b *Bus) call(ctx context.Context, script *redis.Script, request any) (any, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	reply, err := script.Run(ctx, b.redis, nil, encoded).Result()
	if err != nil {
		b.noteTrouble()
	}
	return reply, err
}

// queueScript adds a script to a pipeline. It fails if Redis does not know the script yet.
func queueScript(ctx context.Context, pipe redis.Pipeliner, script *redis.Script, request any) *redis.Cmd {
	encoded, _ := json.Marshal(request) // only numbers and text
	return script.EvalSha(ctx, pipe, nil, encoded)
}
