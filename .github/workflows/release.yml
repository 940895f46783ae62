name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - run: sudo apt-get update && sudo apt-get install -y libeigen3-dev
      - run: npm ci --ignore-scripts
      - run: npm run release
      - run: mkdir kit && mv shapefit-*.tgz kit/shapefit.tgz && cp test/package/*-job.mjs kit
      - uses: actions/upload-artifact@v4
        with:
          name: shapefit
          path: kit

  try:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, windows-11-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TRY: npm install --ignore-scripts ./shapefit.tgz && node main-job.mjs --all && node worker-job.mjs
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: shapefit
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Under musl
        if: runner.os == 'Linux'
        run: docker run --rm -v "$PWD:/kit:ro" node:26-alpine sh -c "cp -r /kit /app && cd /app && $TRY"
      - name: On the runner
        run: sh -c "$TRY"
