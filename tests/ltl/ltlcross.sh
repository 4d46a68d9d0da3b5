#!/bin/sh
# Compares our automata for seeded random formulas with Spot's: ltlcross.sh TRANSLATE [COUNT]
set -eu

if ! command -v ltlcross >/dev/null; then
    echo "SKIPPED: Spot's ltlcross is missing; ./dev test installs it." >&2
    [ -z "${CI:-}" ] || exit 1
    exit 77
fi

formulas=$(randltl -n "${2:-60}" --seed=1 --tree-size=5..18 --ltl-priorities=xor=0,M=0 p0 p1 p2)
[ -n "$formulas" ]
echo "$formulas" | ltlcross --quiet --stop-on-error --fail-on-timeout --timeout=60 --products=0 \
    "'$1' %l >%O" 'ltl2tgba --low --any %f >%O'
