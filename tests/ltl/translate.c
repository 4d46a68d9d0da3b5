/* The translation to automata as a tool for Spot's ltlcross: `translate FORMULA` takes the prefix
 * notation of LBT, with atoms p0 to p2, and prints the automaton in the HOA format. */
#include "buchi/automaton.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROPOSITION_COUNT = 3, TRUE_ATOM = PROPOSITION_COUNT };

static const Formula *make(Arena *arena, FormulaKind kind, const Formula *left,
                           const Formula *right) {
    Formula formula = {.kind = kind, .left = left, .right = right};
    return ARENA_COPY(arena, Formula, &formula, 1);
}

static const Formula *parse(Arena *arena, const char **text) {
    static const char operators[] = "!XGF&|ieUWV"; /* in the order of FormulaKind */
    *text += strspn(*text, " ");
    char symbol = *(*text)++;
    if (symbol == 'p' || symbol == 't' || symbol == 'f') {
        Formula *atom = ARENA_NEW(arena, Formula, 1);
        atom->atom = symbol == 'p' ? *(*text)++ - '0' : TRUE_ATOM;
        return symbol == 'f' ? make(arena, FORMULA_NOT, atom, NULL) : atom;
    }
    if (!symbol || !strchr(operators, symbol)) {
        fprintf(stderr, "unknown operator '%c'\n", symbol);
        exit(EXIT_FAILURE);
    }
    FormulaKind kind = (FormulaKind)(FORMULA_NOT + (strchr(operators, symbol) - operators));
    const Formula *left = parse(arena, text);
    return make(arena, kind, left, kind >= FORMULA_AND ? parse(arena, text) : NULL);
}

static void print_automaton(const Automaton *automaton) {
    printf("HOA: v1\nStates: %d\nStart: 0\nAcceptance: 1 Inf(0)\nAP: %d", automaton->states.count,
           PROPOSITION_COUNT);
    for (int i = 0; i < PROPOSITION_COUNT; i++)
        printf(" \"p%d\"", i);
    printf("\n--BODY--\n");
    for (int state = 0; state < automaton->states.count; state++) {
        printf("State: %d\n", state);
        ARRAY_EACH (edge, automaton->states.items[state]) {
            printf("[t");
            for (int i = 0; i < PROPOSITION_COUNT; i++)
                if (bits_has(bits_union(edge->label.holding, edge->label.failing), i))
                    printf("&%s%d", bits_has(edge->label.failing, i) ? "!" : "", i);
            printf("] %d%s\n", edge->to, edge->is_accepting ? " {0}" : "");
        }
    }
    printf("--END--\n");
}

int main(int count, char **arguments) {
    if (count != 2)
        return EXIT_FAILURE;
    Literal literals[PROPOSITION_COUNT + 1];
    for (int i = 0; i <= PROPOSITION_COUNT; i++)
        literals[i] = (Literal){.proposition = i == TRUE_ATOM ? -1 : i};
    Arena *arena = arena_new();
    Budget budget = budget_new(0);
    const char *text = arguments[1];
    Automaton automaton;
    bool is_built =
        automaton_from_formula(arena, &budget, parse(arena, &text), false, literals, &automaton);
    if (is_built) {
        automaton = automaton_reduce(arena, &budget, &automaton);
        print_automaton(&automaton);
    }
    arena_delete(arena);
    return is_built ? EXIT_SUCCESS : EXIT_FAILURE;
}
