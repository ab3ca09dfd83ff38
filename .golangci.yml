version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - gosec
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam

  settings:
    gosec:
      excludes:
        - G104 # unchecked errors: errcheck's job
        - G115 # integer conversions: flags every one, bounded or not
        - G204 # running a program found on PATH is what the embedded Redis does
        - G304 # reading a file that the operator names is what a CLI does
        - G404 # jitter and port choice need no cryptographic randomness
        - G703 # the same paths as G304, found by taint analysis
    misspell:
      # Portuguese words that look like English typos.
      ignore-rules: [comando, comandos, eles, cliente, clientes, momento, oficial, profissional, responder]
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        sql-only-in-store:
          files: ["!$test", "!**/internal/store/**", "!**/internal/testserver/**", "!**/e2e/**"]
          deny:
            - { pkg: database/sql, desc: &sql only internal/store knows SQL }
            - { pkg: gorm.io, desc: *sql }
            - { pkg: github.com/jackc/pgx, desc: *sql }
            - { pkg: github.com/pressly/goose, desc: *sql }
            - { pkg: github.com/libtnb/sqlite, desc: *sql }
            - { pkg: modernc.org/sqlite, desc: *sql }
        redis-only-in-choreo:
          files: ["!$test", "!**/internal/choreo/**", "!**/internal/localredis/**", "!**/internal/testserver/**", "!**/e2e/**"]
          deny:
            - { pkg: github.com/redis/go-redis, desc: &redis Redis is reached through internal/choreo }
            - { pkg: github.com/go-redis, desc: *redis }
        flow-is-pure:
          files: ["**/internal/flow/**"]
          deny:
            - { pkg: net/http, desc: &pure the flow language does no I/O }
            - { pkg: database/sql, desc: *pure }
            - { pkg: gorm.io, desc: *pure }
            - { pkg: github.com/redis/go-redis, desc: *pure }
            - { pkg: github.com/flowai/flowai/internal/choreo, desc: *pure }
            - { pkg: github.com/flowai/flowai/internal/store, desc: *pure }
        roles-know-no-sandbox:
          files: ["**/internal/roles/**", "!$test"]
          deny:
            - { pkg: github.com/flowai/flowai/internal/sandbox, desc: a gateway reaches the sandbox by URL and holds no special case for it }
        sandbox-is-independent:
          files: ["**/internal/sandbox/**"]
          deny:
            - { pkg: github.com/flowai/flowai/internal/roles, desc: &independent a stand-in that shares code with what it checks shares its mistakes }
            - { pkg: github.com/flowai/flowai/internal/choreo, desc: *independent }
            - { pkg: github.com/flowai/flowai/internal/store, desc: *independent }
        audit-is-independent:
          list-mode: strict
          files: ["**/internal/bench/audit/**"]
          allow: [$gostd]
        load-is-independent:
          list-mode: lax
          files: ["**/internal/bench/load/**"]
          allow: [github.com/flowai/flowai/internal/sandbox, github.com/flowai/flowai/internal/bench/audit]
          deny:
            - { pkg: github.com/flowai/flowai, desc: *independent }

        # No role imports another: each may import only its own sub-packages.
        role-metaapi:
          list-mode: lax
          files: ["**/internal/roles/metaapi/**"]
          allow: [github.com/flowai/flowai/internal/roles/metaapi]
          deny: &other-roles
            - { pkg: github.com/flowai/flowai/internal/roles, desc: roles meet only in Redis streams }
        role-igapi:
          list-mode: lax
          files: ["**/internal/roles/igapi/**"]
          allow: [github.com/flowai/flowai/internal/roles/igapi]
          deny: *other-roles
        role-webchat:
          list-mode: lax
          files: ["**/internal/roles/webchat/**"]
          allow: [github.com/flowai/flowai/internal/roles/webchat]
          deny: *other-roles
        role-orchestrator:
          list-mode: lax
          files: ["**/internal/roles/orchestrator/**"]
          allow: [github.com/flowai/flowai/internal/roles/orchestrator]
          deny: *other-roles
        role-engine:
          list-mode: lax
          files: ["**/internal/roles/engine/**"]
          allow: [github.com/flowai/flowai/internal/roles/engine]
          deny: *other-roles
        role-agent:
          list-mode: lax
          files: ["**/internal/roles/agent/**"]
          allow: [github.com/flowai/flowai/internal/roles/agent]
          deny: *other-roles
        role-core:
          list-mode: lax
          files: ["**/internal/roles/core/**"]
          allow: [github.com/flowai/flowai/internal/roles/core]
          deny: *other-roles

  exclusions:
    presets: [comments, std-error-handling]
    rules:
      # Tests hold made-up secrets and talk only to servers that they started.
      - path: (_test\.go$|^e2e/|^internal/testserver/)
        linters: [gosec]
      # A test reads better when it names the thing that it acts on.
      - path: ^e2e/harness_
        linters: [unparam]

formatters:
  enable: [gofmt, gci]
  settings:
    gci:
      sections: [standard, default, localmodule]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
