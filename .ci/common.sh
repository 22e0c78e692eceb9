# What the scripts here share. Each works from the top of the source, in a scratch folder.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1
# Or each of the many processes that the tests start would compile the game again.
unset PYTHONDONTWRITEBYTECODE

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# Those of these Debian packages that are missing.
apt_install() {
    local missing=() package as_root=()
    for package; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null |
            grep --quiet 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] && return
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# copy_source FOLDER: copy the source into a new folder, without what .gitignore names.
copy_source() {
    mkdir "$1"
    tar --create --exclude=.git --exclude-from=<(sed 's|/$||' .gitignore) . | tar --extract -C "$1"
}

# conda_install FOLDER PACKAGE...
conda_install() {
    micromamba create --yes --quiet --prefix "$scratch/$1" --channel conda-forge "${@:2}"
}
