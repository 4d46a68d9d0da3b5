"""Relations between the answers on seeded random loops. Every function has passed the checker,
so these aim at what it does not see: `no-function`, least sizes and iteration bounds."""
import itertools
import math
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import families

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import reports

LOOPS = [families.small_loop(seed) for seed in range(50)]
counts = Counter()


def expect(holds, claim, number):
    counts[claim] += 1
    if not holds:
        counts["not met"] += 1
        print(f"not met: {claim}\n{LOOPS[number].text()}")


def prove(files, algorithm, domain, *options):
    found = reports.prove(
        sys.argv[1], "--algorithm", algorithm, "--domain", domain, *options, *files
    )
    results = [report["results"][0] for report in found]
    assert len(results) == len(files)
    return results


def size(result):
    """The least size; infinite if there is no function, and NaN if that is not known."""
    if result["verdict"] == "proved" and result["ranking"].get("least", True):
        return len(result["ranking"]["components"])
    return math.inf if result["verdict"] == "no-function" else math.nan


def successor(path, state, rng):
    after = list(state)
    for row in path:
        rest = row.bound - sum(a * state[i] for i, a in row.before.items())
        if not row.after and rest > 0:
            return None
        for i, factor in row.after.items():
            if row.relation == "=" and rest % factor:
                return None
            after[i] = rest // factor - (row.relation == "<=" and rng.random() < 0.2)
    return after


def check_bound(number, bound):
    loop, rng = LOOPS[number], random.Random(number)
    formula = compile(bound, "bound", "eval")
    for state in itertools.product((-3, 0, 2, 7), repeat=loop.size):
        left = eval(
            formula, {"floor": math.floor, **{f"v{i}": value for i, value in enumerate(state)}}
        )
        while left >= 0:
            choices = [after for path in loop.paths if (after := successor(path, state, rng))]
            if not choices:
                break
            state, left = rng.choice(choices), left - 1
        expect(left >= 0, "a run keeps to the iteration bound", number)


def check_class(files, algorithm):
    answers = {domain: prove(files, algorithm, domain) for domain in "qz"}
    routes = [
        ("q", "--generators", "--no-integer-coefficients"),
        ("z", "--no-ptime-cases", "--no-consolidate"),
    ]
    for domain, *options in routes:
        for number, other in enumerate(prove(files, algorithm, domain, *options)):
            expect(
                size(other) == size(answers[domain][number]),
                "another route gives the same size",
                number,
            )
    for number, loose in enumerate(
        prove(files, algorithm, "z", "--no-ptime-cases", "--no-integer-hull")
    ):
        exact = size(answers["z"][number])
        expect(exact <= size(answers["q"][number]), "a function over Q is one over Z", number)
        expect(
            math.isnan(size(loose)) or size(loose) == exact,
            "a loose route claims nothing false",
            number,
        )
    for domain, results in answers.items():
        for number, result in enumerate(results):
            counts[f"{algorithm}: {result['verdict']}"] += 1
            if "iteration_bound" in result:
                check_bound(number, result["iteration_bound"])
    return [size(result) for result in answers["z"]]


def main():
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.mlc") for number in range(len(LOOPS))]
        for file, loop in zip(files, LOOPS):
            file.write_text(loop.text())
        lex, nested, phases = (check_class(files, name) for name in ("lex", "nested", "multiphase"))
    for number, loop in enumerate(LOOPS):
        expect(phases[number] <= nested[number], "a nested function is multiphase", number)
        if len(loop.paths) == 1:
            expect(
                phases[number] <= lex[number],
                "one path needs no more phases than components",
                number,
            )
    print(dict(counts))
    varied = all(
        counts[f"{name}: {verdict}"] >= 10
        for name in ("lex", "nested", "multiphase")
        for verdict in ("proved", "no-function")
    )
    return (
        0
        if varied and counts["a run keeps to the iteration bound"] and not counts["not met"]
        else 1
    )


sys.exit(main())
