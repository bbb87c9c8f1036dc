#!/usr/bin/env bash
# Uses Earshot as a game would, outside the checkout. Usage: run.sh BUILT_FOLDER
set -euo pipefail
build=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
examples=$root/doc/examples
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export ALSOFT_DRIVERS=null

fail() {
  echo "$1" >&2
  exit 1
}

# play_game EXAMPLE CMAKE_ARGUMENT...
play_game() {
  cp -r "$examples/$1" "$root/tests/package/game.cpp" .
  mv game.cpp "$1"
  cmake -S "$1" -B "$1/build" -G Ninja --log-level=WARNING "${@:2}"
  cmake --build "$1/build"
  "$1/build/game"
  echo "The $1 game was heard."
}

# play_c_game PREFIX
play_c_game() {
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs earshot)
  cc "$examples/first_game.c" -o c_game "${flags[@]}"
  LD_LIBRARY_PATH=$1/lib ./c_game
}

echo "The static library, from its packages"
cpack --config "$build/CPackConfig.cmake" -B packages
mkdir static
tar -xzf packages/earshot-*.tar.gz -C static --strip-components=1
play_game installed -DCMAKE_PREFIX_PATH="$work/static"
play_c_game "$work/static"
dpkg-deb --extract packages/earshot_*.deb deb
EARSHOT_DEVICE=off deb/usr/bin/earshot demo
[[ -s earshot-demo.wav ]] || fail "The installed demo wrote no WAV."

echo "The shared library, as a subproject"
play_game fetched -DEARSHOT_URL="file://$root" -DEARSHOT_COMMIT="$(git -C "$root" rev-parse HEAD)" \
  -DBUILD_SHARED_LIBS=ON -DEARSHOT_INSTALL=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
commands=fetched/build/compile_commands.json
! grep -E 'earshot_(tests|cli|command)' "$commands" || fail "A subproject built more than the library."
! grep -E '"command".*(-Wall|-fvisibility).*game\.cpp' "$commands" || fail "Flags have leaked."

cmake --install fetched/build --prefix "$work/shared" >/dev/null
library=$work/shared/lib/libearshot.so
objdump -p "$library" | grep SONAME
! nm -DC --defined-only "$library" | grep -Ev ' (earshot_|earshot::|[a-z ]+ for earshot::)' ||
  fail "The library exports more than its API."
rm -r installed
play_game installed -DCMAKE_PREFIX_PATH="$work/shared"
play_c_game "$work/shared"
python3 "$examples/first_game.py" "$library"
