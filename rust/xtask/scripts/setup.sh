#!/usr/bin/env bash
# Installs toolchains and test engines for other platforms, on a Debian host.
#
#     setup.sh CACHE PART...
#
# Each part goes into CACHE/PART, once. Nothing outside CACHE changes, and no root rights are needed.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
cache=$1
shift

# Runs `install_PART` in an empty folder, unless it has succeeded there before.
need() {
    local part
    for part in "$@"; do
        mkdir -p "$cache"
        (
            flock 9
            [[ -e $cache/$part/.complete ]] && exit
            echo "Setting up $part in $cache/$part"
            rm -rf "${cache:?}/$part"
            mkdir "$cache/$part"
            cd "$cache/$part"
            "install_$part"
            touch "$cache/$part/.complete"
        ) 9>"$cache/$part.lock"
    done
}

# apt-get for one Debian release, with its state in ./apt. It obeys $architecture, if set.
# Usage: private_apt deb|deb-src SUITE ARGUMENT...
private_apt() {
    local kind=$1 suite=$2 state=$PWD/apt mirror
    shift 2
    mirror=$(cat /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources 2>/dev/null |
        grep -v '^\s*#' | grep -Eo 'https?://\S+/debian/?(\s|$)' | sed -n 1p || true)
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

# Installs conda-forge packages into ./FOLDER.
# Usage: conda_forge FOLDER ARGUMENT...
conda_forge() {
    micromamba create --quiet --yes --root-prefix "$cache/conda" --prefix "$PWD/$1" \
        --override-channels --channel conda-forge "${@:2}"
}

# Installs PyPI packages, whose programs land in ./bin.
pypi() {
    python3 -m venv .
    bin/pip install --quiet --disable-pip-version-check "$@"
}

host_suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck source-path=SCRIPTDIR
source "$scripts/toolchains.sh"
# shellcheck source-path=SCRIPTDIR
source "$scripts/engines.sh"
need "$@"
