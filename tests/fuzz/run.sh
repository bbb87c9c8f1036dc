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
((${#readers[@]} > 0)) || readers=(audio loop_tags graph pack_settings scene zip)
files=tests/data/oddfiles/files
for reader in "${readers[@]}"; do
  case $reader in
    audio) seeds=("$files"/* tests/data/*.*) ;;
    loop_tags) seeds=("$files"/*.flac "$files"/*opus* tests/fuzz/seeds/comments.bin) ;;
    graph) seeds=(src/synth/cues/*.toml sounds/recipes/*.toml tests/fuzz/seeds/graph.toml) ;;
    zip)
      seeds=(build/fuzz/seed.zip)
      mkdir -p build/fuzz/pack/sounds
      cp "$files/grüße_音.ogg" "$files/step.1.ogg" build/fuzz/pack/sounds
      cp tests/fuzz/seeds/pack_settings.toml build/fuzz/pack/pack.toml
      cmake -E chdir build/fuzz cmake -E tar cf seed.zip --format=zip pack
      ;;
    *) seeds=("tests/fuzz/seeds/$reader.toml") ;;
  esac
  corpus=build/fuzz/corpus/$reader
  mkdir -p "$corpus"
  cp "${seeds[@]}" "$corpus"
  "build/fuzz/bin/${reader}_fuzz" "$corpus" -max_total_time="$seconds" -max_len=32768 -timeout=20 \
    -artifact_prefix=build/fuzz/ -print_final_stats=1
done
