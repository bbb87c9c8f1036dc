#!/usr/bin/env bash
# Fuzzes the readers of strangers' files. Usage: tests/fuzz/run.sh [SECONDS-EACH [READER...]]
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/packages.sh
install_packages "${build_packages[@]}" clang libclang-rt-dev
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzz

seconds=${1:-600}
readers=("${@:2}")
((${#readers[@]} > 0)) || readers=(audio graph pack_settings scene)
for reader in "${readers[@]}"; do
  corpus=build/fuzz/corpus/$reader
  mkdir -p "$corpus"
  case $reader in
    audio) cp tests/data/oddfiles/files/* "$corpus" ;;
    graph) cp src/synth/cues/*.toml sounds/recipes/*.toml "$corpus" ;;
    pack_settings) sed -n '/^```toml/,/^```/{/^```/!p}' doc/sound-packs.md >"$corpus/manual.toml" ;;
    scene) cp doc/examples/*.toml "$corpus" ;;
  esac
  "build/fuzz/bin/${reader}_fuzz" "$corpus" -max_total_time="$seconds" -max_len=32768 -timeout=20 \
    -artifact_prefix=build/fuzz/ -print_final_stats=1
done
