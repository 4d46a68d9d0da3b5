"""Expressions that write, and conditions, for whole_programs.py."""

import safe_values as safe
from program_expressions import Expressions
from safe_values import UNSIGNED_LONG
from safe_values import number


class Effects(Expressions):
    def compound_assignment(self, place):
        """None if it might be undefined."""
        old = self.read(place)
        if place.type.is_odd_field():
            symbol = self.pick("&|^" if place.type.low else "&|^+-")
            return f"{place.text} {symbol}= {safe.cast(UNSIGNED_LONG, self.value(1))}"
        symbol = self.pick("+-" if self.small else [*"++--*/%&|^", "<<", ">>"])
        operand = safe.right_operand(symbol, old, self.constant() if self.small else self.value(1))
        for each in operand, safe.at_most(operand, 99), safe.cast(UNSIGNED_LONG, operand):
            if safe.is_defined(symbol, old, each):
                return f"{place.text} {symbol}= {each}"
        return None

    def change(self):
        """An expression that writes one place."""
        place, roll = self.target(), self.random.random()
        old = self.read(place)
        can_count = all(safe.is_defined(symbol, old, number(1)) for symbol in "+-")
        if roll < 0.25 and can_count and not (place.type.is_odd_field() and place.type.low):
            return self.pick(["++{}", "--{}", "{}++", "{}--"]).format(place.text)
        if roll < 0.6 and (text := self.compound_assignment(place)):
            return text
        # The `+` keeps a store from taking its value straight from an overlapping member.
        return f"{place.text} = {'' if place.has_address else '+'}{self.stored(place.type)}"

    def effect(self):
        """An expression whose effects happen in an order that C fixes."""
        if self.small or self.chance(0.7):
            return self.change()
        a, b = f"(long)({self.change()})", f"(long)({self.change()})"
        return self.pick(
            [
                f"{a} && {b}",
                f"{a} || {b}",
                f"({a}, {b})",
                f"{a} ?: {b}",
                f"{self.comparison()} ? {a} : {b}",
                f"({{ {a}; {b}; }})",
            ]
        )

    def condition(self):
        roll = self.random.random()
        if self.small and roll < 0.6 and not self.is_pure:
            test = self.pick(
                [
                    "__VERIFIER_nondet_int()",
                    "__VERIFIER_nondet_int() > 0",
                    "__VERIFIER_nondet_uchar() % 2",
                    f"__VERIFIER_nondet_int() < {self.value(0)}",
                    "__VERIFIER_nondet_uchar() >= 100",
                ]
            )
            return test if roll < 0.45 else f"{self.comparison(0)} {self.pick(['&&', '||'])} {test}"
        if self.pointers and roll > 0.9:
            pointer = self.pick(self.pointers)
            return f"{pointer.name} {self.pick(['==', '!='])} {self.address(pointer.target, pointer.older)}"
        return f"({self.effect()})" if roll > 0.8 else self.comparison()
