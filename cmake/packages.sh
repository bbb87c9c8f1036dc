# shellcheck shell=bash disable=SC2034
# The Debian packages that the scripts need, and how to get them. Sourced, not run.

build_packages=(g++ cmake ninja-build pkgconf libopenal-dev libvorbis-dev libhwy-dev
  libtomlplusplus-dev libsndfile1-dev libzip-dev libcli11-dev nlohmann-json3-dev libpng-dev)
test_packages=(catch2 pulseaudio pulseaudio-utils minetest-data)
bench_packages=(libbenchmark-dev minetest-data)

# Installs those of the named packages that are missing. Without apt, it only lists them.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null)" =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || { echo "Install them as root, then try again." >&2; return 1; }
  fi
  "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the old package lists." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
