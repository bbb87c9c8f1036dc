#!/usr/bin/env bash
# Builds the demo page and serves it on localhost. Usage: ./run web [PORT]
set -euo pipefail
cd "$(dirname "$0")/../.."
port=${1:-8000}
if [[ ! $port =~ ^[1-9][0-9]{0,4}$ ]] || ((port > 65535)); then
  echo "Usage: ./run web [PORT]" >&2
  exit 2
fi
src/web/build.sh
echo "Open http://localhost:$port/demo/ (Ctrl+C stops the server)"
exec python3 -m http.server --bind 127.0.0.1 --directory build/web/site "$port"
