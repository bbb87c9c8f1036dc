#!/usr/bin/env bash
# Installs what is missing, and builds the module and the demo page into build/web/site.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/packages.sh
out=$PWD/build/web
mkdir -p "$out"
export EMCC_CORES=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# conda_package NAME SPEC: installs it in $out/NAME.
conda_package() {
  [[ ! -d $out/$1/bin ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs Emscripten 4 on PATH, or micromamba to install it with." >&2
    exit 1
  fi
  echo "Installing from conda-forge: $2" >&2
  micromamba create -q -y -p "$out/$1" --override-channels -c conda-forge "$2" >&2
}

# Debian's Emscripten 3 lacks much of C++20.
find_emscripten() {
  local version
  version=$(emcc -dumpversion 2>/dev/null) || version=0
  ((${version%%.*} < 4)) || return 0
  conda_package emscripten emscripten=4.0.9
  conda_package binaryen binaryen=121 # The one that comes with it fails optimized links.
  export PATH=$PATH:$out/emscripten/bin EM_BINARYEN_ROOT=$out/binaryen
  emcmake=$out/emscripten/bin/emcmake
}

# Takes the sources from the system's own apt mirrors, with lists of its own.
fetch_codecs() {
  [[ ! -d $out/codecs ]] || return 0
  local apt=$out/apt list name
  rm -rf "$apt"
  mkdir -p "$apt"/{parts,lists/partial,codecs/libogg,codecs/libvorbis}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [[ -f $list ]] || continue
    sed -E 's/^(Types: )?deb( .*)?$/\1deb-src\2/; s/^(Types:).*/\1 deb-src/' "$list" \
      >"$apt/parts/${list##*/}"
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update >&2
  (cd "$apt" && apt-get "${options[@]}" source --download-only libogg libvorbis >&2)
  for name in libogg libvorbis; do
    tar -xf "$apt/$name"_*.orig.tar.?z -C "$apt/codecs/$name" --strip-components=1
  done
  mv "$apt/codecs" "$out/codecs"
  rm -rf "$apt"
}

install_packages cmake ninja-build python3 xz-utils libogg-dev libhwy-dev libtomlplusplus-dev
emcmake=emcmake
find_emscripten
fetch_codecs
[[ -f $out/cmake/build.ninja ]] ||
  "$emcmake" cmake -S src/web -B "$out/cmake" -G Ninja -DEARSHOT_CODECS="$out/codecs" \
    --log-level=WARNING >&2
cmake --build "$out/cmake" >&2

rm -rf "$out/site"
mkdir -p "$out/site"/{module,demo/sounds}
cp src/web/module/* "$out/cmake/earshot.wasm" "$out/site/module"
cp src/web/demo/* "$out/site/demo"
cp sounds/*.ogg "$out/site/demo/sounds"
