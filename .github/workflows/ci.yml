name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # On Debian the xtask fetches Godot and its export templates itself.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes python3-venv
      - run: .ci/run

  linux:
    runs-on: ubuntu-latest
    # A library runs only where glibc is about as new as the one it was built against.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask build
      - uses: actions/upload-artifact@v4
        with:
          name: library-linux
          path: addons/tactical_move/bin/libtactical_move.so
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    env:
      # Players then need no Visual C++ runtime.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo xtask build
      - uses: actions/upload-artifact@v4
        with:
          name: library-windows
          path: addons/tactical_move/bin/tactical_move.dll
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - name: Build a universal library
        run: |
          cargo build --release --package tactical_move \
            --target aarch64-apple-darwin --target x86_64-apple-darwin
          lipo -create -output libtactical_move.dylib target/*-apple-darwin/release/libtactical_move.dylib
          codesign --force --sign - libtactical_move.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: library-macos
          path: libtactical_move.dylib
          if-no-files-found: error

  package:
    needs: [test, linux, windows, macos]
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask package --libraries target/libraries
      - uses: actions/upload-artifact@v4
        with:
          name: tactical_move
          path: dist/*.zip
          if-no-files-found: error
