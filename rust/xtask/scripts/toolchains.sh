# shellcheck shell=bash disable=SC2154
# The parts of setup.sh that `cargo xtask package --all-platforms` builds with.

# The oldest Rust that the project supports, so each package also proves that it builds.
install_rust() {
    local version=1.94.0 packages=()
    for package in rust rust-src rust-std-{x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}; do
        packages+=("$package=$version")
    done
    conda_forge env --no-deps "${packages[@]}"
}

install_zig() {
    pypi cargo-zigbuild==0.24.1 ziglang==0.15.2
}

install_mingw() {
    unpack_debian "$host_suite" g++-mingw-w64-x86-64-posix
    for compiler in gcc g++; do
        ln -s "x86_64-w64-mingw32-$compiler-posix" "usr/bin/x86_64-w64-mingw32-$compiler"
    done
}

install_emscripten() {
    conda_forge env emscripten=4.0.9
    # The binaryen that this emscripten asks for is too old for its own release links.
    conda_forge binaryen binaryen=121
}

# All that linking for macOS needs of Apple's SDK is the list of libSystem's symbols, which Zig has.
install_macos_sdk() {
    need zig
    mkdir -p usr/lib
    for library in System c m iconv; do
        cp "$cache"/zig/lib/python*/site-packages/ziglang/lib/libc/darwin/libSystem.tbd \
            "usr/lib/lib$library.tbd"
    done
}
