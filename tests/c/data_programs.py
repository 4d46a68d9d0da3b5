"""Seeded C programs on lists, rings, trees and strings.

Each is a few everyday idioms in a row, some of them spoilt by a slip: another variable, a line lost,
two lines swapped, or a stray statement. So most programs are close to one that can be proved.
"""

import random
import re

HEADER = """\
void *malloc(__SIZE_TYPE__);
void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);
void *memset(void *, int, __SIZE_TYPE__);
void free(void *);
int __VERIFIER_nondet_int(void);
#define ANY (__VERIFIER_nondet_int() > 0)
struct node { KEY_FIRST struct node *next, *child; KEY_LAST char name[4]; };
struct list { struct node *head, *tail; };
long long out;
"""

# A line that opens a loop ends with `{`. In a tree, each `next` may become `child`.
WALKS = [
    "for (p = a; p != END; p = p->next) {|p->key = 1;|}",
    "p = a;|while (p != END && p->next != END) {|p->name[p->key & 3] = 1;|p = p->next;|}",
    "p = a;|if (p != END) do {|q = p;|p = p->next;|} while (p != END);",
    "for (p = a; p != END; p = p->next) {|for (q = p->next; q != END; q = q->next) {|q->key = 0;|}|}",
    "for (p = h->head; p != END; p = ANY ? p->next : END) {|h->tail = p;|}",
    "for (p = g; p != END; p = q) {|q = p->next;|p->next = p;|}",
    "q = END;|while (a != END) {|p = a->next;|a->next = q;|q = a;|a = p;|}|a = q;",
    "for (p = a; p != END; p = q) {|q = p->next;|free(p);|}|a = END;",
    "for (p = a; p != END; p = q) {|q = p->next;|p->next = g;|g = p;|}",
    "while (h->head != END) {|p = h->head;|h->head = p->next;|if (ANY) free(p);|}",
    "q = 0;|for (p = a; p != END; p = r) {|r = p->next;|if (ANY) q = p;|else if (q) q->next = r;|else a = r;|}",
    "pp = &h->head;|while (*pp != END) {|p = *pp;|if (ANY) *pp = p->next;|else pp = &p->next;|}",
    "for (pp = &b; *pp != END; pp = &(*pp)->next) {|}|NEW(r);|r->next = END;|*pp = r;",
    "p = a;|while (p != END && p->next != END) {|if (ANY) p->next = p->next->next;|else p = p->next;|}",
    "for (p = a; p != END; p = r->next) {|NEW(r);|r->next = p->next;|p->next = r;|}",
    "if (a != END) {|for (p = a; p->next != END; p = p->next) {|}|p->next = b;|}",
    "b = END;|while (a != END) {|p = a;|a = a->next;|pp = &b;"
    "|while (*pp != END && ANY) {|pp = &(*pp)->next;|}|p->next = *pp;|*pp = p;|}|a = b;",
    "for (p = a; p != END; p = q) {|q = p->next;|memset(p, 0, sizeof *p);|}",
    "for (p = a; p != END; p = p->next) {|CALL;|}",
    "CALL;",
    "for (p = a; p != END; p = p->next) {|if (ANY && p->next != END) GROW(p);|}",
    "for (p = a; p != END && ANY; p = p->next) {|q = p;|}|if (q != END) free(q);",
]
BUILDERS = [
    "a = END;|for (i = 0; i < 3; i++) {|NEW(p);|p->next = a;|a = p;|}",
    "NEW(a);|p = a;|for (i = 0; i < 2; i++) {|NEW(q);|p->next = q;|p = q;|}|p->next = END;",
    "b = END;|pp = &b;|for (i = 0; i < 3; i++) {|NEW(p);|*pp = p;|pp = &p->next;|}|*pp = END;",
    "h->head = END;|h->tail = 0;|for (i = 0; i < 3; i++) {|NEW(p);|p->next = END;"
    "|if (h->tail) h->tail->next = p;|else h->head = p;|h->tail = p;|}|a = h->head;",
    "a = chain(3);|b = chain(2);",
    "local.next = END;|local.child = END;|b = &local;",
]
RING_BUILDERS = [
    "NEW(e);|p = e;|for (i = 0; i < 3; i++) {|NEW(q);|p->next = q;|p = q;|}|p->next = e;|a = e->next;",
    "NEW(p);|e = p;|for (i = 0; i < 3; i++) {|NEW(q);|q->next = e;|e = q;|}|p->next = e;|a = p;",
]
ROOTED = [
    "for (p = b; p->next != p; p = p->next) {|p->key = 1;|}",
    "for (p = a; p->next != p; p = p->next) {|}",
    "for (p = b; p->next != p; p = p->next) {|p->next = p->next->next;|}",
]
STRAYS = [
    "X = Y;",
    "if (Y != END) X = Y->next;",
    "if (X != END) X->next = Y;",
    "if (X != END && ANY) X->next = Y;",
    "if (X != END && Y != END) X->next = Y->next;",
    "if (X != END) X->next = END;",
    "if (X != END && Y != END) *X = *Y;",
    "if (X != END) pp = &X->next;",
    "*pp = X;",
    "X = *pp;",
    "h->head = X;",
    "X = h->tail;",
    "if (X != END && ANY) free(X);",
    "NEW(X);",
    "CALL;",
]
CALLS = ["touch(X)", "X = insert(X)", "X = append(X, Y)", "swap(X)", "X = chain(2)", "X = copy(Y)"]
# Recursive, so that they are summarised.
CALLEES = {
    "chain(int i)": "if (i <= 0) return 0;|NEW(p);|p->next = chain(i - 1);|return p;",
    "touch(struct node *a)": "for (p = a; p; p = p->next) {|p->key = 2;|touch(p->child);|}",
    "insert(struct node *a)": "if (!a) return calloc(1, sizeof *a);|a->next = insert(a->next);|return a;",
    "append(struct node *a, struct node *b)": "if (!a) return b;|a->next = append(a->next, b);|return a;",
    "swap(struct node *a)": "if (!a) return 0;|p = a->next;|a->next = a->child;|a->child = p;"
    "|swap(a->next);|swap(a->child);",
    "copy(struct node *a)": "if (!a) return 0;|NEW(p);|p->next = copy(a->next);|return p;",
}
SCANS = [
    "for (p = a; *p; p++) {|q = p;|}",
    "for (p = a; *p; p++) {|*p = ANY ? 'x' : 0;|}",
    "for (p = q = a; *p; p++) {|if (ANY) *q++ = *p;|}|*q = 0;",
    "p = a;|while (*p && p[1]) {|p += 2;|}",
    "for (p = a; *p; p++) {|}|*p = 'x';|q = p;",
]
STRING_STRAYS = ["X = Y;", "X[1] = 'y';", "*X = 'z';", "*X = 0;", "if (*X) X++;"]

# Nodes may be shared, but each link leads to an earlier one.
SUPPLIER = """\
static struct node *nodes[6], ring;
static struct list header;
static struct node *some(int count) {
    int number = count - 1 - (ANY ? 0 : __VERIFIER_nondet_int() & 3);
    return number < 0 ? END : nodes[number];
}
int NAME(void) {
    struct node *e = END;
    for (int i = 0; i < 6; i++) {
        nodes[i] = calloc(1, sizeof **nodes);
        nodes[i]->next = some(i);
        nodes[i]->child = some(i / 2);
    }
    CLOSE
    header.head = some(6);
    header.tail = some(3);
    g = some(5);
    subject(some(6), some(6), &header, e);
    return 0;
}
"""


class Program:
    """Its function `subject` takes data that meets `finite-data`, unless it `builds` its own."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.kind = self.random.choice(["list"] * 4 + ["tree"] * 2 + ["ring"] * 2 + ["string"])
        self.builds = self.kind != "string" and self.random.random() < 0.5
        self.has_strict_aliasing = self.random.random() < 0.8
        self.is_key_first = self.random.random() < 0.5
        self.is_rooted = self.random.random() < 0.3  # a ring ends in a node that links to itself
        self.text = self.header() + (self.scans() if self.kind == "string" else self.walks())

    def header(self) -> str:
        first, last = ("int key;", "") if self.is_key_first else ("", "int key;")
        return HEADER.replace("KEY_FIRST", first).replace("KEY_LAST", last)

    def spoilt(self, idiom: str, names: list[str], strays: list[str], chance: float) -> list[str]:
        lines = idiom.split("|")
        while self.random.random() < chance:
            at = self.random.randrange(len(lines))
            plain = [i for i, line in enumerate(lines) if re.fullmatch(r"(?!if|else)[^{}]*", line)]
            slip = self.random.choice(["name", "name", "lose", "swap", "stray", "stray", "stray"])
            found = list(re.finditer(rf"\b({'|'.join(names)})\b", lines[at]))
            if slip == "name" and found:
                start, end = self.random.choice(found).span()
                lines[at] = lines[at][:start] + self.random.choice(names) + lines[at][end:]
            elif slip == "lose" and plain and len(lines) > 1:
                del lines[self.random.choice(plain)]
            elif slip == "swap" and at in plain and at + 1 in plain:
                lines[at : at + 2] = lines[at + 1], lines[at]
            elif slip == "stray" and not lines[at].startswith("else"):
                lines.insert(at, self.random.choice(strays))
        return [self.filled(line, names) for line in lines]

    def filled(self, line: str, names: list[str]) -> str:
        line = line.replace("CALL", self.random.choice(CALLS) if self.kind != "ring" else "")
        line = line.replace("GROW", "" if self.kind == "ring" else "insert")
        for mark in "XY":
            line = re.sub(rf"\b{mark}\b", self.random.choice(names), line)
        made = r"{ \1 = malloc(sizeof *\1); if (!\1) return 0; \1->child = END; }"
        if self.random.random() < 0.3:
            made = r"{ \1 = calloc(1, sizeof *\1); if (!\1) return 0; }"
        line = re.sub(r"NEW\((\w+)\);", made, line)
        if self.kind == "tree":
            line = re.sub("next", lambda _: self.random.choice(["next", "next", "child"]), line)
            line = re.sub(r"p = p->next\)", "p = ANY ? p->next : p->child)", line)
        return line.replace("END", "e" if self.kind == "ring" else "0")

    def callees(self) -> list[str]:
        lines = []
        strays = [stray for stray in STRAYS if not re.search("pp|h->|CALL", stray)]
        for head, body in CALLEES.items():
            lines.append(f"struct node *{head} {{")
            lines.append("struct node *p = 0;")
            names = ["p"] + re.findall(r"\*(\w)", head)
            lines += self.spoilt(body, names, strays, 0.15) + ["return 0;", "}"]
        return lines

    def walks(self) -> str:
        names = ["a", "b", "p", "q", "r", "g"]
        idioms = self.random.sample(BUILDERS, 2) if self.builds else []
        walks = WALKS
        if self.builds and self.kind == "ring":
            names.append("e")
            idioms = [self.random.choice(RING_BUILDERS) + "|b = g = r = e;"]
            walks = WALKS[:4] + ["for (q = e; q->next != e; q = q->next) {|}|a = e;|e = q;"]
        idioms += self.random.sample(walks, self.random.randint(1, 2)) + [WALKS[0]]
        if self.kind == "ring" and self.is_rooted:
            idioms = [each.replace("p->next = e;", "p->next = p;") for each in idioms[:-1]] + ROOTED
        body = [line for idiom in idioms for line in self.spoilt(idiom, names, STRAYS, 0.4)]
        end = "e" if self.kind == "ring" else "0"
        lines = ["struct node *g;"] + ([] if self.kind == "ring" else self.callees())
        lines.append(
            "void *subject(struct node *a, struct node *b, struct list *h, struct node *e) {"
        )
        lines.append(
            f"struct node *p = {end}, *q = {end}, *r = {end}, **pp = &h->tail, local; int i;"
        )
        if self.builds:
            lines.append("struct list own = {0, 0}; h = &own; pp = &h->tail; a = b = g = 0;")
        return "\n".join(lines + body + ["return 0;", "}", ""])

    def scans(self) -> str:
        idioms = self.random.sample(SCANS, 2) + [SCANS[0]]
        names = ["a", "p", "q"]
        body = [line for idiom in idioms for line in self.spoilt(idiom, names, STRING_STRAYS, 0.4)]
        return "\n".join(
            ["void *subject(char *a) {", "char *p = a, *q = a;", *body, "return 0;", "}", ""]
        )

    def caller(self, name: str) -> str:
        """A function that calls `subject` with data of its kind."""
        if self.kind == "string":
            return f'int {name}(void) {{ char text[12] = "abcd\\0ef"; subject(text); return 0; }}\n'
        is_ring = self.kind == "ring"
        text = SUPPLIER.replace("END", "&ring" if is_ring else "0").replace("NAME", name)
        first = "&ring" if self.is_rooted else "nodes[5]"
        return text.replace("CLOSE", f"ring.next = ring.child = {first};" if is_ring else "")
