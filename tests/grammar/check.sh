#!/usr/bin/env bash
# Usage: check.sh GRAMMAR_FOLDER
# The committed parser is what grammar.js generates, and the grammar's own tests pass.
set -euo pipefail

if [[ $(tree-sitter --version 2>&1) != 'tree-sitter 0.26.7'* ]]; then
    echo "SKIPPED: tree-sitter 0.26.7 is not on the PATH; ./dev test installs it"
    [[ -z ${CI:-} ]] || exit 1
    exit 77
fi

grammar=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache TREE_SITTER_LIBDIR=$scratch/lib
cp -R "$grammar" "$scratch/grammar"
cd "$scratch/grammar"
tree-sitter generate --abi 14 --js-runtime native
if ! diff -qr "$grammar/src" src; then
    echo "In $grammar, run: tree-sitter generate --abi 14 --js-runtime native"
    exit 1
fi
tree-sitter test
