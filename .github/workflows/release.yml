# On a tag, builds everything that a release offers and attaches it to a draft. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries-and-wheels:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2025, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked --package tripole-cli
      - run: pip install maturin && maturin build --release --locked --out dist
      - name: Try both, and pack the command
        run: |
          target/release/tripole solve data/sample.txt --output sample.jsonl
          target/release/tripole verify sample.jsonl
          pip install dist/*.whl
          python -c 'import tripole; assert tripole.solve("R U").length == 2'
          tar -czf dist/tripole-${{ matrix.name }}.tar.gz LICENSE -C target/release tripole${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  source-and-page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: pipx run maturin sdist --out dist
      - run: scripts/build-web tripole-page && tar -czf dist/tripole-page.tar.gz tripole-page
      - uses: actions/upload-artifact@v4
        with:
          name: source-and-page
          path: dist

  draft:
    needs: [binaries-and-wheels, source-and-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
