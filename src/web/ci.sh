#!/usr/bin/env bash
# Builds the browser front end, checks its JavaScript, and drives it in headless Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."
source cmake/packages.sh

install_packages chromium
src/web/build.sh

# Debian 12's Node.js is too old for the checkers.
node_version=$(node -p 'parseInt(process.versions.node)' 2>/dev/null) || node_version=0
if ((node_version < 20)) || ! command -v npm >/dev/null; then
  prefix=$PWD/build/web/nodejs
  [[ -d $prefix ]] || micromamba create -q -y -p "$prefix" --override-channels -c conda-forge 'nodejs>=20'
  export PATH=$prefix/bin:$PATH
fi
npm ci --prefix tests/web --no-audit --no-fund --ignore-scripts
export PATH=$PWD/tests/web/node_modules/.bin:$PATH

eslint --config tests/web/eslint.config.js src/web tests/web
tsc --project tests/web
node --test --test-concurrency=1 --test-timeout=180000 --test-reporter=spec tests/web/*.test.js
node tests/web/bench.js
