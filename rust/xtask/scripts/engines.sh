# shellcheck shell=bash disable=SC2154
# The parts of setup.sh that `cargo xtask verify-package --platform` runs the library in.
#
# The engines are built from Debian's source of Godot, the version that the xtask tests with on
# Linux. They have only what headless tests need, and are not optimised, to keep the build short.

engine_flags=(
    target=template_debug optimize=none debug_symbols=no lto=none scu_build=yes scu_limit=32
    modules_enabled_by_default=no module_gdscript_enabled=yes disable_advanced_gui=yes
    disable_path_overrides=no vulkan=no opengl3=no d3d12=no sdl=no accesskit=no brotli=no
    builtin_certs=no warnings=no module_gridmap_enabled=yes module_navigation_2d_enabled=yes
)

install_scons() {
    pypi scons
}

# Unpacks the upstream archive of a Debian source package into a new folder.
# Usage: debian_source SUITE PACKAGE FOLDER
debian_source() {
    local url file hash
    read -r url file _ hash < <(private_apt deb-src "$1" source --print-uris "$2" |
        grep -E '\.orig\.tar\.(gz|xz|bz2) ' | tr -d "'")
    /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" download-file "$url" "$file" "$hash"
    mkdir -p "$3"
    tar --extract --strip-components=1 --directory "$3" --file "$file"
    rm -r apt "$file"
}

# Debian leaves out the libraries that it packages apart, so they come from those packages.
install_godot_source() {
    debian_source "$godot_suite" godot godot
    local thirdparty=godot/thirdparty
    debian_source trixie zlib $thirdparty/zlib
    debian_source trixie libpng1.6 $thirdparty/libpng
    cp $thirdparty/libpng/scripts/pnglibconf.h.prebuilt $thirdparty/libpng/pnglibconf.h
    debian_source trixie libzstd zstd
    mv zstd/lib $thirdparty/zstd
    mkdir $thirdparty/certs
    touch $thirdparty/certs/ca-bundle.crt

    debian_source trixie mbedtls $thirdparty/mbedtls
    printf '#define MBEDTLS_%s\n' AES_C CIPHER_MODE_CBC CIPHER_MODE_CFB BASE64_C CTR_DRBG_C \
        ENTROPY_C MD5_C SHA1_C SHA256_C MD_C PLATFORM_C NO_DEFAULT_ENTROPY_SOURCES \
        >$thirdparty/mbedtls/include/godot_core_mbedtls_config.h
    printf '#include "%s"\n' platform.c platform_util.c \
        >$thirdparty/mbedtls/library/godot_core_mbedtls_platform.c
}

# Builds in a folder that outlives a failed attempt, and moves the results into the current one.
build_engine() {
    need scons godot_source
    local source=$cache/godot_source/godot
    (cd "$source" && "$cache/scons/bin/scons" --jobs "$(nproc)" "${engine_flags[@]}" "$@")
    mv "$source"/bin/godot.* .
}

# GNU ld does not finish linking the engine, so Rust's copy of lld does that.
install_windows_engine() {
    need mingw rust
    PATH=$cache/mingw/usr/bin:$PATH
    local lld=("$cache"/rust/env/lib/rustlib/*/bin/gcc-ld)
    build_engine platform=windows arch=x86_64 \
        ccflags=-falign-functions=16 "linkflags=-fuse-ld=lld -B${lld[0]}"
}

install_web_engine() {
    need emscripten godot_source
    PATH=$cache/emscripten/env/bin:$PATH
    # Godot makes this object with `new` and frees it with `memdelete`, which in a debug build frees
    # the wrong address and can abort as the game quits.
    sed -i 's/os = new OS_Web();/os = memnew(OS_Web);/' \
        "$cache/godot_source/godot/platform/web/web_main.cpp"
    build_engine platform=web dlink_enabled=yes threads=no
}

# Rust's standard library needs Wine 8.15 or later, so this is a newer Debian's, with its libc.
install_wine() {
    unpack_debian trixie wine64 patchelf
    local libs=$PWD/usr/lib/x86_64-linux-gnu
    local loader=$libs/ld-linux-x86-64.so.2
    for program in usr/lib/wine/{wine64,wineserver64}; do
        "$loader" --library-path "$libs" usr/bin/patchelf \
            --set-interpreter "$loader" --force-rpath --set-rpath "$libs" "$program"
    done
    # Outside /usr, Wine's server looks for its data one folder too deep.
    ln -s . usr/share/wine/wine
    # The rest is what the packages' own install scripts would do.
    ln -sf wineserver64 usr/lib/wine/wineserver
    local zlib=$libs/wine/x86_64-windows/zlib1.dll
    cp usr/x86_64-w64-mingw32/lib/zlib1.dll "$zlib"
    printf 'Wine builtin DLL' | dd of="$zlib" bs=32 seek=2 conv=notrunc,sync status=none
}

install_qemu() {
    unpack_debian "$host_suite" qemu-user-static
}

install_arm64_engine() {
    architecture=arm64 unpack_debian "$godot_suite" godot
    ln -sfn usr/lib lib
}
