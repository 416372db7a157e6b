name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# The same Rust as the containers have, so that a new lint cannot stop a release.
env:
  RUST: "1.94"

jobs:
  checks:
    runs-on: ubuntu-latest
    # On Debian the xtask fetches Godot and its export templates itself.
    container: rust:1.94-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Check that a tag names the version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: apt-get update && apt-get install --yes python3-venv
      - run: .ci/run

  android:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default "$RUST" && rustup target add aarch64-linux-android x86_64-linux-android
      - name: Build for phones and emulators with the runner's NDK, for 16 KB pages
        env:
          RUSTFLAGS: -Clink-arg=-Wl,-z,max-page-size=16384
        run: |
          tools=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          for processor in aarch64 x86_64; do
            target=$processor-linux-android
            cargo build --release --locked --package tactical_move --target "$target" \
              --config "target.$target.linker='$tools/${target}21-clang'"
            cp "target/$target/release/libtactical_move.so" "libtactical_move.android.${processor/aarch64/arm64}.so"
          done
      - uses: actions/upload-artifact@v6
        with:
          name: android
          path: libtactical_move.android*.so
          if-no-files-found: error

  package:
    needs: android
    runs-on: ubuntu-latest
    container: rust:1.94-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install --yes python3-venv
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/download-artifact@v7
        with:
          name: android
          path: target/android
      - run: cargo xtask package --all-platforms --libraries target/android
      - uses: actions/upload-artifact@v6
        with:
          name: package
          path: dist/*.zip
          if-no-files-found: error

  godot-tests:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        godot: [4.3-stable, newest]
        include:
          - { os: ubuntu-latest, archive: linux.x86_64, program: "Godot_*.x86_64" }
          - { os: windows-latest, archive: win64.exe, program: "Godot_*_console.exe" }
          - { os: macos-latest, archive: macos.universal, program: Godot.app/Contents/MacOS/Godot }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: package
          path: dist
      - name: Take the libraries from the package
        run: unzip dist/*.zip 'addons/tactical_move/bin/*'
      - name: Fetch the official Godot
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ matrix.godot }}
          ARCHIVE: ${{ matrix.archive }}
          PROGRAM: ${{ matrix.program }}
        run: |
          if [[ $TAG == newest ]]; then
            TAG=$(gh release list --repo godotengine/godot --exclude-pre-releases --json tagName \
              --jq '[.[].tagName | select(startswith("4."))] | max_by(rtrimstr("-stable") | split(".") | map(tonumber))')
          fi
          gh release download "$TAG" --repo godotengine/godot --pattern "Godot_v${TAG}_$ARCHIVE.zip" --dir target
          unzip -q target/Godot_*.zip -d target/godot
          echo "GODOT4_BIN=$(compgen -G "target/godot/$PROGRAM")" >>"$GITHUB_ENV"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes xvfb libgl1-mesa-dri mesa-vulkan-drivers libxcursor1 libxinerama1 libxi6 libxrandr2
      - run: rustup default "$RUST"
      - run: cargo xtask test --no-build

  release:
    if: github.ref_type == 'tag'
    needs: [checks, godot-tests]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: package
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip --repo "$GITHUB_REPOSITORY" --generate-notes
