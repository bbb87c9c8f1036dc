#!/usr/bin/env bash
# Rebuilds the starter pack from the graphs in recipes/. Needs sox, oggenc and a built earshot;
# set EARSHOT if that is not build/release/bin/earshot.
set -euo pipefail

pack=$(cd "$(dirname "$0")" && pwd)
earshot=${EARSHOT:-$pack/../build/release/bin/earshot}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# bake RECIPE SEED
bake() {
  "$earshot" bake "$pack/recipes/$1.toml" -o "$work/sound.wav" --seed "$2"
}

# encode NAME. The fixed serial number makes the file the same on every run.
encode() {
  oggenc --quiet --quality 3 --serial 1 --output "$pack/$1.ogg" "$work/sound.wav"
}

# variants RECIPE COUNT
variants() {
  local seed
  for ((seed = 1; seed <= $2; seed++)); do
    bake "$1" "$seed"
    encode "$1.$seed"
  done
}

# loop RECIPE SECONDS. What follows the loop's end fades out over its beginning, at constant power,
# so the last frame leads into the first.
loop() {
  local overlap=0.4
  bake "$1" 1
  sox -V1 "$work/sound.wav" "$work/body.wav" trim 0 "$2" fade q "$overlap"
  sox -V1 "$work/sound.wav" "$work/tail.wav" trim "$2" "$overlap" fade q 0 -0 "$overlap"
  sox -V1 --combine mix -v 1 "$work/body.wav" -v 1 "$work/tail.wav" "$work/sound.wav"
  encode "$1"
}

variants footstep 4
variants bird 3
variants drip 3
loop fire 2.9
loop river 6
bake music 1
encode music
