#!/bin/sh
# Runs the command if Node.js is new enough for the extension's tools. Otherwise the test is
# skipped, or fails in CI.
case $(node --version 2>/dev/null) in
v[2-9][0-9].*) exec "$@" ;;
esac
echo "SKIPPED: THIS TEST NEEDS NODE.JS 20 OR LATER" >&2
[ -z "${CI:-}" ] || exit 1
exit 77
