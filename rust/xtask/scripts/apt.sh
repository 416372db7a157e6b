# shellcheck shell=bash
# Fetches Debian's packages without root rights, and leaves the system's own as they are.

# The Debian release that Godot comes from.
godot_suite=${GODOT_DEBIAN_SUITE:-forky}

# apt-get for one Debian release, with its state in ./apt. It obeys $architecture, if set.
# Usage: private_apt deb|deb-src SUITE ARGUMENT...
private_apt() {
    local kind=$1 suite=$2 state=$PWD/apt mirror
    shift 2
    mirror=$(cat /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources 2>/dev/null |
        grep -v '^\s*#' | grep -Eo 'https?://\S+/debian/?(\s|$)' | sed -n 1p || true)
    : "${mirror:?the sources of apt name no Debian mirror}"
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
        >"$state/sources.list"
    touch "$state/status"
    local apt_get=(
        apt-get -qq -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status"
        -o "Dir::Cache=$state/cache"
    )
    [[ -v architecture ]] && apt_get+=(-o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
    "${apt_get[@]}" update
    "${apt_get[@]}" "$@"
}

# Unpacks Debian packages, with everything that they depend on, into the current folder.
# Usage: unpack_debian SUITE PACKAGE...
unpack_debian() {
    private_apt deb "$1" install --yes --download-only --no-install-recommends "${@:2}"
    for package in apt/cache/archives/*.deb; do
        dpkg-deb --extract "$package" .
    done
    rm -r apt
}
