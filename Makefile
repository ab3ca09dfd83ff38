VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# The race detector needs cgo, which Go turns off where there is no C compiler.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
PACKAGES ?= ./...
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZTIME ?= 30s
SEED ?= $(shell date +%s)
DURATION ?= 3m
# It also needs a second build of all that a test imports, so only the mechanisms get it. RACED=./... gives it to all.
RACED ?= ./internal/choreo/... ./internal/realtime

.PHONY: build dist fuzz test test-go test-web lint lint-web web web-api bench chaos test-servers web-packages

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version=$(VERSION)" -o flowai ./cmd/flowai

# An archive for each of PLATFORMS, with checksums, in dist/.
dist:
	@sh scripts/dist.sh "$(VERSION)" $(PLATFORMS)

# Each fuzz target for FUZZTIME. The tests run only their seeds, and what they once found.
fuzz:
	@sh scripts/fuzz.sh "$(FUZZTIME)" $(PACKAGES)

test: test-go test-web

test-go: test-servers
	$(if $(RACE),,@echo "Testing without the race detector, which needs cgo and a C compiler.")
	$(call go-test,,$(filter-out $(shell go list $(RACED) ./e2e/chaos),$(shell go list $(PACKAGES))))
	$(call go-test,$(RACE),$(filter $(shell go list $(RACED)),$(shell go list $(PACKAGES))))
	$(call go-test,$(SHORT_CHAOS),$(filter %/e2e/chaos,$(shell go list $(PACKAGES))))

# Chaos has so many processes that it runs apart. `make chaos` has its other days.
SHORT_CHAOS = -run 'MixedDay|WithoutAGuarantee'

# `make lint` runs vet.
go-test = $(if $(2),@go test $(1) -vet=off -count=1 -timeout 15m $(2))

test-web: test-servers web-packages
	@sh scripts/install-chromium.sh
	cd web && npm test

# The build is committed, so this is needed only after a change under web/.
web: web-packages
	cd web && npm run build

# The console's types for the API are committed too: run this after a change to a route.
web-api: web-packages
	cd web && npm run api

lint-web: web-packages
	cd web && npm run check

# The linter's cache holds absolute paths, and another checkout's escape the exclusions. So each place has its own.
lint:
	@sh scripts/install-linter.sh
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache$(CURDIR)" .tools/bin/golangci-lint run --allow-parallel-runners $(PACKAGES)

bench: test-servers
	go test -run '^$$' -bench . -benchmem -timeout 2h $(PACKAGES)

# flowai without each guarantee, and then faults for DURATION, in an order that SEED decides.
chaos: test-servers
	go test ./e2e/chaos -vet=off -count=1 -timeout 0 -v -seed $(SEED) -duration $(DURATION) -mutate

test-servers:
	@sh scripts/install-test-servers.sh

web-packages:
	@sh scripts/install-web-packages.sh
