# Copy to .github/workflows/seamscan.yml.
name: seamscan
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  scan:
    runs-on: ubuntu-latest
    # An image of yours that has seamscan and git installed.
    container: ${{ vars.SEAMSCAN_IMAGE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/seamscan
          key: seamscan-${{ github.sha }}
          restore-keys: seamscan-
      # Without the baseline: code scanning closes any alert that an upload lacks.
      - name: Scan
        run: seamscan . --format sarif --output seamscan.sarif
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: seamscan.sarif
          category: seamscan
      - name: Fail on a new seam
        run: seamscan . --baseline seamscan-baseline.json --fail-on-seam
