name: Acceptance

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  acceptance:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # Debian, because Ubuntu ships Chromium only as a snap. The options let gocryptfs mount.
    container:
      image: golang:1.26-trixie
      options: --device /dev/fuse --cap-add SYS_ADMIN --security-opt apparmor=unconfined --shm-size 1g --init
    env:
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v4
      - name: Lint, unit tests and features
        run: .ci/run
      - name: Conformance report
        if: ${{ !cancelled() }}
        run: bin/diwall-conformance --report report -- bin/mcp-server-diwall-browser
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance-report
          path: report
