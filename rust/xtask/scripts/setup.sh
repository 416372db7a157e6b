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
source "$scripts/apt.sh"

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
