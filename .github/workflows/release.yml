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
          # Zig links the Linux builds against glibc 2.17, which old clusters have.
          - { os: ubuntu-24.04, name: linux-x86_64, target: x86_64-unknown-linux-gnu, glibc: "2.17" }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, target: aarch64-unknown-linux-gnu, glibc: "2.17" }
          - { os: macos-15, name: macos-aarch64, target: aarch64-apple-darwin }
          - { os: macos-15-intel, name: macos-x86_64, target: x86_64-apple-darwin }
          - { os: windows-2025, name: windows-x86_64, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      BUILT: target/${{ matrix.target }}/dist
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python scripts/notices tripole-cli > NOTICES
      - run: python scripts/notices tripole-python > crates/python/python/tripole/NOTICES
      - if: matrix.glibc
        run: |
          pip install maturin cargo-zigbuild
          cargo zigbuild --profile dist --locked --package tripole-cli --target ${{ matrix.target }}.${{ matrix.glibc }}
          maturin build --profile dist --locked --out dist --zig --compatibility manylinux2014
      - if: ${{ !matrix.glibc }}
        run: |
          pip install maturin
          cargo build --profile dist --locked --package tripole-cli --target ${{ matrix.target }}
          maturin build --profile dist --locked --out dist
      - name: Try both, and pack the command
        run: |
          "$BUILT/tripole" solve data/sample.txt --output sample.jsonl
          "$BUILT/tripole" verify sample.jsonl
          pip install dist/*.whl
          python -c 'import tripole; assert tripole.solve("R U").length == 2'
          tar -czf dist/tripole-${{ matrix.name }}.tar.gz LICENSE NOTICES -C "$BUILT" tripole${{ matrix.suffix }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist

  source-and-page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: pipx run maturin sdist --out dist
      - run: |
          scripts/build-web tripole-page
          cp LICENSE tripole-page
          scripts/notices tripole-web > tripole-page/NOTICES
          tar -czf dist/tripole-page.tar.gz tripole-page
      - uses: actions/upload-artifact@v6
        with:
          name: source-and-page
          path: dist

  draft:
    needs: [binaries-and-wheels, source-and-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
