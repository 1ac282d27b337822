# Checks every push, and publishes main's site to GitHub Pages. docs/site.md says how to turn that on.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g # tests wait for killed processes to go, and Chromium needs room
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  python:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --prefer-binary -e ".[test]"
      - run: python -c "from klondike_widget.solver import prepare; prepare()"
      # Without CI set, a test that needs POSIX, Linux or Cairo may skip and say so.
      - run: CI='' python -m pytest -n auto --dist loadgroup -m "not browser and not very_slow"

  publish:
    if: github.ref == 'refs/heads/main'
    needs: debian
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - id: pages
        uses: actions/configure-pages@v6
      - run: make site SITE="$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
