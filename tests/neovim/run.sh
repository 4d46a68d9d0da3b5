#!/bin/sh
# Usage: DWINDLE=PROGRAM run.sh TEST.lua
set -eu

if ! nvim --version 2>/dev/null | grep -Eq '^NVIM v(0\.(1[1-9]|[2-9][0-9])|[1-9])'; then
    echo "SKIPPED: THIS TEST NEEDS NEOVIM 0.11 OR LATER ON THE PATH" >&2
    [ -z "${CI:-}" ] || exit 1
    exit 77
fi
here=$(cd "$(dirname "$0")" && pwd)
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export XDG_STATE_HOME="$home" XDG_CACHE_HOME="$home" XDG_DATA_HOME="$home"
export LUA_PATH="$here/?.lua;;" DWINDLE_PLUGIN="$here/../../editors/neovim"
PATH="$(dirname "$DWINDLE"):$PATH" nvim --clean --headless -n \
    --cmd 'lua vim.opt.runtimepath:prepend(vim.env.DWINDLE_PLUGIN)' \
    --cmd 'lua vim.opt.runtimepath:append(vim.env.DWINDLE_PLUGIN .. "/after")' -l "$1"
