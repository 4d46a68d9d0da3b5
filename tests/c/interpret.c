/* Runs a C file in the interpreter, and prints the global `out` at each call of
 * __VERIFIER_ltl_step, as the compiled file does. With `links`, it prints instead the functions
 * that have neither a body nor a model.
 *
 *     interpret unbounded|wrap|links FILE */
#include "c/run/datum.h"
#include "c/run/evaluate.h"
#include "subject.h"
#include "support/file.h"

#include <stdio.h>
#include <string.h>

static void print_links(const Code *code) {
    ARRAY_EACH (function, code->functions)
        if (!function->instructions.count && function->model == NO_INDEX && !function->is_assembly)
            printf("%s\n", function->name);
}

static void print_out(Machine *machine) {
    Datum out = evaluate(machine, machine->world->code->atoms.items[0].value);
    Arena *arena = machine->world->arena;
    printf("%s\n", out.kind == DATUM_INTEGER ? term_string(arena, datum_term(arena, out), NULL)
                                             : "unknown");
}

static bool run(Arena *arena, const Code *code, SignedOverflow overflow, const char *path) {
    Budget budget = budget_new(0);
    World world = {.arena = arena, .budget = &budget, .code = code, .overflow = overflow};
    Machine *machine = machine_new(&world);
    machine_initialise(machine, code->entry);
    while (machine->status == STATUS_RUNNING) {
        machine_step(machine);
        if (machine->status == STATUS_MAY_FAIL)
            machine_allow(machine, true);
        if (machine->has_stepped && code->has_explicit_steps)
            print_out(machine);
    }
    bool has_ended = machine->status == STATUS_ENDED;
    Text text = file_read(arena, path);
    Source source = source_new(arena, text.bytes, text.length);
    if (!has_ended)
        printf("status %d at line %d, in %s\n", machine->status,
               source_line(&source, machine_own_instruction(machine)->place.span.start),
               code->functions.items[ARRAY_LAST(machine->frames).function].name);
    machine_delete(machine);
    return has_ended;
}

int main(int count, char **arguments) {
    if (count != 3)
        return 2;
    Arena *arena = arena_new();
    const Code *code = subject_read(arena, arguments[2], false);
    bool is_done = true;
    if (!strcmp(arguments[1], "links"))
        print_links(code);
    else
        is_done = run(arena, code, strcmp(arguments[1], "wrap") ? SIGNED_UNBOUNDED : SIGNED_WRAPS,
                      arguments[2]);
    arena_delete(arena);
    return !is_done;
}
