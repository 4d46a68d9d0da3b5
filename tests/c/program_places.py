"""What a program of whole_programs.py can name while it is being written."""

import random
import re
from contextlib import contextmanager
from typing import NamedTuple

from safe_values import Array, Integer, Record


class Place(NamedTuple):
    text: str
    type: object
    is_writable: bool = True
    has_address: bool = True


class Pointer(NamedTuple):
    name: str
    target: object  # a type
    older: tuple  # the places that it may lead into


class Function(NamedTuple):
    name: str
    result: object
    parameters: list  # pairs of a type and whether it is passed by pointer
    is_pure: bool
    is_recursive: bool  # then a first argument bounds the depth
    shown: int  # at most so many values in a call


def parts_of(place):
    """Its elements or members."""
    if isinstance(place.type, Array):
        return [
            place._replace(text=f"{place.text}[{i}]", type=place.type.element)
            for i in range(place.type.count)
        ]
    base = re.sub(r"^\(\*(\w+)\)\.$", r"\1->", place.text + ".")
    return [
        Place(base + name, member, place.is_writable, place.has_address and not overlaps)
        for name, member, overlaps in place.type.named_members()
    ]


def all_within(place):
    yield place
    if not isinstance(place.type, Integer):
        for part in parts_of(place):
            yield from all_within(part)


def can_point_to(place):
    return place.is_writable and place.has_address and not getattr(place.type, "width", 0)


def scalar_count(type_):
    """How many values initialise it when braces are left out."""
    if isinstance(type_, Array):
        return type_.count * scalar_count(type_.element)
    if isinstance(type_, Record):
        members = type_.members[:1] if type_.is_union() else type_.members
        return sum(scalar_count(member) for _, member in members)
    return 1


class Draft:
    def __init__(self, seed, small=False):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.small = small

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    @contextmanager
    def scope(self, rounds=1, jumps=None):
        """For a block that runs so often, and may be left by these statements."""
        saved = self.places, self.pointers, self.rounds, self.jumps
        self.places, self.pointers = list(self.places), list(self.pointers)
        self.rounds *= rounds
        self.jumps = self.jumps if jumps is None else jumps
        yield
        self.places, self.pointers, self.rounds, self.jumps = saved
