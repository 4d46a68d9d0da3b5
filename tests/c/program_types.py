"""The types of the programs of whole_programs.py."""

import safe_values as safe
from program_places import Draft, scalar_count
from safe_values import BOOL, BYTE, INT, INTEGERS, LONG, SHORT, UNSIGNED
from safe_values import Array, Record


class Types(Draft):
    def integer(self):
        return self.pick([INT] * 6 + [BYTE, SHORT, UNSIGNED, BOOL] if self.small else INTEGERS)

    def type(self, depth=2):
        roll = self.random.random()
        if depth and roll < 0.25:
            element = self.integer() if self.small else self.type(depth - 1)
            return Array(element, self.random.randint(2, 4) if scalar_count(element) < 6 else 2)
        fitting = [record for record in self.records if scalar_count(record) <= 4 + 10 * depth]
        return self.pick(fitting) if fitting and roll < 0.5 else self.integer()

    def bit_field(self):
        make, name, most = self.pick(
            [
                (safe.signed, "int", 31),
                (safe.signed, "signed", 8),
                (safe.signed, "short", 16),
                (safe.signed, "long", 63),
                (safe.unsigned, "unsigned", 32),
                (safe.unsigned, "unsigned", 4),
                (safe.unsigned, "unsigned char", 8),
                (safe.unsigned, "unsigned long long", 64),
                (safe.unsigned, "_Bool", 1),
            ]
        )
        width = self.random.randint(1, most)
        return make(name, width, width)

    def union(self, name):
        size, split = self.pick([4, 8]), self.random.randint(1, 31)
        fields = [
            safe.unsigned("unsigned", split, split),
            safe.signed("int", 32 - split, 32 - split),
        ]
        fields += [INT] * (size == 8)
        views = [UNSIGNED if size == 4 else LONG, Array(BYTE, size), Array(SHORT, size // 2)]
        members = [(self.fresh("m"), view) for view in views]
        members.append(("", Record("struct", tuple((self.fresh("m"), field) for field in fields))))
        return Record(name, tuple(self.random.sample(members, self.random.randint(2, 4))))

    def struct(self, name, depth=1):
        members = []
        for _ in range(self.random.randint(2, 3 if self.small else 3 + 2 * depth)):
            roll = 1 if self.small else self.random.random()
            if roll < 0.15 and depth:
                members.append(
                    ("", self.union("union") if roll < 0.08 else self.struct("struct", 0))
                )
            else:
                members.append(
                    (self.fresh("m"), self.bit_field() if roll < 0.45 else self.type(depth))
                )
        return Record(name, tuple(members))
