# Shared by the scripts beside it: installs what is missing, and says so first.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Downloads and second toolchains stay out of the checkout.
cache="${XDG_CACHE_HOME:-$HOME/.cache}/anybot-dev"
target="${CARGO_TARGET_DIR:-$PWD/target}"

say() { printf '\n==> %s (%d s)\n' "$*" "$SECONDS" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
is_linux() { [ "$(uname)" = Linux ]; }

has cargo || fail "Rust 1.95 or later is needed: https://rustup.rs"
has npm || fail "Node.js 20.19 or later is needed: https://nodejs.org"

# Takes Debian's package names. macOS brings its own sandbox and web view.
need_packages() {
    is_linux || return 0
    if ! has apt-get; then
        say "This system has no apt-get. Make sure that it has the equivalents of: $*"
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing system packages: ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

need_engine_packages() { need_packages build-essential bubblewrap ca-certificates; }

need_window_packages() {
    need_packages pkg-config libdbus-1-dev libwebkit2gtk-4.1-dev xdg-utils fonts-noto-cjk fonts-noto-color-emoji
}

need_virtual_display() { need_packages xvfb xauth openbox dbus dbus-x11 xdotool imagemagick; }

# One at a time, so that the window's libraries switch on no features in the engine.
build_release() {
    local package
    for package in "$@"; do cargo build --release --locked --package "$package"; done
}

# The official MCP servers and the Python SDK, which the client is tested against.
need_mcp_servers() {
    local folder=$cache/mcp servers=2026.8.31 sdk=2.4.1
    [ -e "$folder/.complete-$servers-$sdk" ] && return 0
    say "Installing MCP servers into $folder"
    mkdir -p "$folder"
    npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund \
        "@modelcontextprotocol/server-everything@$servers" "@modelcontextprotocol/server-filesystem@$servers"
    python3 -m venv "$folder/python"
    "$folder/python/bin/pip" install --quiet "mcp==$sdk"
    touch "$folder/.complete-$servers-$sdk"
}

# need_conda FOLDER PACKAGE...
need_conda() {
    local folder=$1
    shift
    [ -e "$folder/.complete" ] && return 0
    has micromamba || fail "micromamba is needed to install $*: https://mamba.readthedocs.io"
    say "Installing into $folder: $*"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    touch "$folder/.complete"
}
