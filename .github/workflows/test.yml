name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # The runner's own Python and Node are recent enough.
      - uses: actions/checkout@v7
      - run: .ci/run
