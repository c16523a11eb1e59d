PROGRAM := mcp-server-diwall-browser
PREFIX  ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
VERSION ?= $(shell ci/version)
LDFLAGS := -s -w -X main.version=$(VERSION)
GOLANGCI_LINT := .tools/bin/golangci-lint

.PHONY: demo mutants build deps test unit features lint install uninstall dist check-install corpus journeys clients soak fuzz clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

deps:
	ci/deps test
	go run ./ci/fetchdriver bin/driver

test: unit features

unit: deps
	go test -race -count=1 $$(go list ./... | grep -v '^diwall/features')

features: deps build
	DIWALL_SERVER='$(CURDIR)/bin/$(PROGRAM)' go test -count=1 -timeout 20m ./features/...

demo: deps build
	@go run ./harness/demo bin/$(PROGRAM)

mutants: deps
	PLAYWRIGHT_DRIVER_PATH='$(CURDIR)/bin/driver' go run ./ci/mutants $(ONLY)

lint: $(GOLANGCI_LINT) ci/node_modules
	$(GOLANGCI_LINT) run ./...
	ci/lint-page

$(GOLANGCI_LINT):
	GOBIN='$(CURDIR)/.tools/bin' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0

ci/node_modules: ci/package-lock.json
	ci/deps lint
	cd ci && npm ci --no-audit --no-fund
	touch $@

install: build
	ci/install bin '$(DESTDIR)$(PREFIX)'

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf bin/$(PROGRAM) bin/diwall-conformance lib/$(PROGRAM)

dist:
	ci/dist '$(VERSION)'

check-install: deps dist
	go test -count=1 -tags install -timeout 20m -v ./ci/installed

corpus: build
	@test -d '$(CORPUS)' || { echo 'usage: make corpus CORPUS=DIR [MISSES=1]; docs/locks.md describes DIR' >&2; exit 2; }
	ci/deps test
	go run ./ci/corpus $(if $(MISSES),-misses) '$(CORPUS)' bin/$(PROGRAM)

journeys: deps build
	ci/deps journeys
	go test -count=1 -tags journeys -run TestNpmProjectsInstall ./harness/journeys
	go test -count=1 -tags journeys -parallel 2 -timeout 60m -exec '$(CURDIR)/ci/offline' -v ./harness/journeys

clients: deps build
	ci/deps clients
	ci/install bin "$${TMPDIR:-/tmp}/diwall-apps/clients"
	go test -count=1 -tags clients -timeout 20m -exec '$(CURDIR)/ci/offline' -v ./harness/clients

soak: deps build
	ci/offline go test -count=1 -tags soak -parallel 4 -timeout 60m -v ./harness/soak/...

bench: deps build
	go run ./harness/bench

FUZZTIME ?= 10m
fuzz:
	ci/fuzz '$(FUZZTIME)'

clean:
	rm -rf bin dist
