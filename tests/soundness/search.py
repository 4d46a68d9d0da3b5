"""The true answers for a program of programs.py, by exhaustive search of its states."""

from functools import cache, cached_property
from itertools import product

from programs import DISCARD, END, compiled

MOST_STATES = 2500


class TooManyStates(Exception):
    pass


def cycles(starts, successors):
    """The strongly connected components that have a cycle and are reached from `starts`."""
    number, path, roots, done = {}, [], [], set()
    work = [iter(starts)]
    owners = []
    while work:
        for node in work[-1]:
            if node not in number:
                number[node] = len(path)
                roots.append(len(path))
                path.append(node)
                owners.append(node)
                work.append(iter(successors(node)))
                break
            while node not in done and roots[-1] > number[node]:
                roots.pop()
        else:
            work.pop()
            if owners and number[owner := owners.pop()] == roots[-1]:
                component = path[roots.pop() :]
                del path[-len(component) :]
                done.update(component)
                if len(component) > 1 or owner in successors(owner):
                    yield component


def has_cycle(nodes, successors):
    """Whether there is a cycle that stays within the set `nodes`."""
    return any(cycles(nodes, lambda node: [n for n in successors[node] if n in nodes]))


class Search:
    """A state is an address and a memory. State 0 is the start, and a final one repeats."""

    def __init__(self, program):
        self.program = program
        self.states = [(program.labels["main"], tuple(program.memory))]
        self.successors = []
        numbers = {self.states[0]: 0}
        for state in self.states:
            if len(self.states) > MOST_STATES:
                raise TooManyStates
            following = list(self.following(*state))
            for found in following:
                if numbers.setdefault(found, len(self.states)) == len(self.states):
                    self.states.append(found)
            self.successors.append(sorted({numbers[found] for found in following}))
        self.observed_after = cache(self.observed_after)

    def following(self, address, memory):
        if address == END:
            yield address, memory
            return
        instruction = self.program.code[address]
        for choice in range(instruction.choices):
            changed = list(memory)
            target = instruction.run(changed, choice)
            if target != DISCARD:
                yield (
                    address + 1 if target is None else self.program.labels.get(target, target),
                    tuple(changed),
                )

    def terminates(self):
        running = {i for i, (address, _) in enumerate(self.states) if address != END}
        return not has_cycle(running, self.successors)

    def is_called(self, function):
        return function == "main" or any(
            function in callees and self.is_called(caller)
            for caller, callees in self.program.calls.items()
        )

    def is_left(self, loop):
        """None if runs do not start at main, or if it depends on how far a label's loop goes."""
        if not self.is_called(loop.function):
            return None
        stuck = self.stuck(loop)
        for outer in self.program.loops.values():  # a jump into it may lead round its head
            if (
                not stuck
                and loop.is_label
                and not outer.is_label
                and outer.start < loop.start < outer.end
                and self.stuck(loop._replace(start=outer.start))
            ):
                return None
        passes_head = any(self.states[i][0] == loop.start for part in stuck for i in part)
        return None if stuck and loop.is_label and not passes_head else not stuck

    def stuck(self, loop):
        """The cycles of states that stay in the loop's code, or in calls from it."""
        callers = [function.caller for function in self.program.functions]
        inside = {
            i
            for i, (address, memory) in enumerate(self.states)
            if address != END
            and any(
                loop.start <= at < loop.end for at in [address, *(memory[c] - 1 for c in callers)]
            )
        }
        return list(cycles(inside, lambda i: [n for n in self.successors[i] if n in inside]))

    def observed_after(self, state):
        """The states at the next position of a trace."""
        found, seen, pending = set(), {state}, [state]
        while pending:
            at = pending.pop()
            address = self.states[at][0]
            instruction = None if address == END else self.program.code[address]
            if instruction is None or (
                instruction.is_explicit_step
                if self.program.has_explicit_steps
                else instruction.is_step
            ):
                found.update(self.successors[at])
            else:
                pending += [n for n in self.successors[at] if n not in seen]
                seen.update(self.successors[at])
        return sorted(found)

    @cached_property
    def lasting(self):
        """The observed states that lie on an infinite trace."""
        found, pending = set(), [0]
        while pending:
            fresh = set(self.observed_after(pending.pop())) - found
            found |= fresh
            pending += fresh
        while ends := {state for state in found if found.isdisjoint(self.observed_after(state))}:
            found -= ends
        return found

    def values(self, place, position=None):
        """Those that traces show at the position, or at any."""
        states = self.lasting if position is None else {0}
        for _ in range(0 if position is None else position + 1):
            states = self.lasting & {n for state in states for n in self.observed_after(state)}
        return sorted({self.states[state][1][int(place.slot)] for state in states})

    def holds(self, formula):
        """Labels each position with a guess of what the temporal parts are at the next one. A trace
        violates the formula if it has consistent guesses that put off no fixed point for ever."""
        parts = list(dict.fromkeys(temporal_parts(formula)))
        atoms = {atom: compiled(atom.python) for atom in atoms_of(formula)}
        guesses = list(product([False, True], repeat=len(parts)))

        @cache
        def letter(state):
            return tuple(atom(self.states[state][1], 0) for atom in atoms.values())

        @cache
        def meaning(truths, guess):
            """The formula's value, the guess that is right a position earlier, and for each part
            whether its value is settled here."""
            known, later = dict(zip(atoms, truths)), dict(zip(parts, guess))

            def value(part, later_value=None):
                if part[0] == "AP":
                    return known[part[1]]
                return OPERATORS[part[0]](
                    later.get(part) if later_value is None else later_value,
                    *(value(operand) for operand in part[1:]),
                )

            return (
                value(formula),
                tuple(value(p[1] if p[0] == "X" else p) for p in parts),
                [p[0] == "X" or value(p) == value(p, p[0] not in ("<>", "U")) for p in parts],
            )

        @cache
        def guesses_after(guess, truths):
            return [g for g in guesses if meaning(truths, g)[1] == guess]

        def successors(node):
            return [
                (state, guess)
                for state in self.observed_after(node[0])
                for guess in guesses_after(node[1], letter(state))
            ]

        starts = [
            (state, guess)
            for state in self.observed_after(0)
            for guess in guesses
            if not meaning(letter(state), guess)[0]
        ]
        return not any(
            all(map(any, zip(*(meaning(letter(s), g)[2] for s, g in component))))
            for component in cycles(starts, successors)
        )


# Each operator's value now, from its operands now and what it is (for X: its operand is) next.
OPERATORS = {
    "!": lambda _, a: not a,
    "&&": lambda _, a, b: a and b,
    "||": lambda _, a, b: a or b,
    "==>": lambda _, a, b: not a or b,
    "<==>": lambda _, a, b: a == b,
    "X": lambda later, a: later,
    "[]": lambda later, a: a and later,
    "<>": lambda later, a: a or later,
    "U": lambda later, a, b: b or (a and later),
    "WU": lambda later, a, b: b or (a and later),
    "R": lambda later, a, b: b and (a or later),
}


def subformulas(formula):
    yield formula
    if formula[0] != "AP":
        for operand in formula[1:]:
            yield from subformulas(operand)


def temporal_parts(formula):
    return [part for part in subformulas(formula) if part[0] in ("X", "[]", "<>", "U", "WU", "R")]


def atoms_of(formula):
    return [part[1] for part in subformulas(formula) if part[0] == "AP"]
