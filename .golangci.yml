version: "2"

run:
  timeout: 15m
  allow-parallel-runners: true
  build-tags: [clients, journeys, soak, install]

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        specification:
          files: ["**/steps/**", "**/harness/**", "**/fakesites/**", "**/features/**", "**/cmd/diwall-conformance/**"]
          deny:
            - pkg: diwall/server
              desc: the specification knows the server only as a command
        playwright:
          files: ["$all", "!**/server/browser/input/**"]
          deny:
            - pkg: github.com/mxschmitt/playwright-go
              desc: only server/browser/input makes gestures
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: file-length-limit
          arguments: [{max: 450}]
    staticcheck:
      # Refusals are sentences for people (ST1005).
      checks: [all, -ST1000, -ST1003, -ST1005]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [revive]
        text: "^error-strings:"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [diwall]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
