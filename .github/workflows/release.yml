# Makes the downloads for a tag such as v0.2.0, and drafts a release with them. It has been linted, and has never run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a Linux binary needs the C library that it was built with, or a later one.
          - { name: linux, os: ubuntu-22.04, parts: linux deb wheel }
          - { name: windows, os: ubuntu-24.04, parts: windows }
          - { name: site, os: ubuntu-24.04, parts: site }
          - { name: macos, os: macos-15, parts: macos wheel }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y dpkg-dev gcc-mingw-w64-x86-64 libasound2-dev libudev-dev python3-venv zip
      - run: packaging/downloads ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: target/downloads/chicane*
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - run: sha256sum chicane* >SHA256SUMS
        working-directory: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
