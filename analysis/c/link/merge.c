#include "c/code/link.h"
#include "c/link/merger.h"

#include <stdlib.h>
#include <string.h>

static const LinkNode *node_at(const Merger *self, int node) {
    return &self->linkage->nodes.items[node];
}

static const char *file_of(const Merger *self, int member) {
    return self->linkage->project->members.items[member].name;
}

static int place_node(Merger *self, int node) {
    int member = node_at(self, node)->member;
    if (self->placed[node])
        return self->placed[node] - 1;
    return donor_definition(merger_donor(self, member), node - self->linkage->first_node[member]);
}

/* The body of a weak definition that is replaced is no more compiled than text in `#if 0`. */
static void skip_body(Merger *self, const CodeFunction *function) {
    Span extent = function->place.span;
    ARRAY_EACH (instruction, function->instructions)
        extent.end =
            instruction->place.span.end > extent.end ? instruction->place.span.end : extent.end;
    ARRAY_EACH (loop, function->loops)
        extent.end = loop->extent.end > extent.end ? loop->extent.end : extent.end;
    if (span_is_set(function->place.span))
        ARRAY_PUSH(self->arena, &self->code.skipped, extent);
}

static void place_subject(Merger *self) {
    Donor *subject = merger_donor(self, 0);
    const Code *code = subject->code;
    for (int i = 0; i < code->functions.count; i++) {
        CodeFunction function = code->functions.items[i];
        if (i == code->initialiser || function.is_assembly) {
            function.instructions = (Instructions){0};
            function.doubts = function.open_orders = (Doubts){0};
            merger_add_function(self, function, (Lineage){.node = NO_INDEX});
        } else if (function.instructions.count && self->slice->marks[i].is_kept) {
            donor_definition(subject, i);
        } else if (function.instructions.count) {
            skip_body(self, &function);
        }
    }
    ARRAY_EACH (variable, code->statics)
        if (code->variables.items[*variable].is_global)
            donor_variable(subject, *variable);
}

static void place_declared(Merger *self, int node) {
    const LinkNode *about = node_at(self, node);
    const Definition *some = about->item ? NULL : about->name->definitions.items;
    if (about->item && !about->item->is_function) {
        Donor *donor = merger_donor(self, about->member);
        int slot = node - self->linkage->first_node[about->member] - donor->code->functions.count;
        donor_variable(donor, donor->code->statics.items[slot]);
    } else if (about->item && about->item->is_defined) {
        place_node(self, node);
    } else if (about->item && !self->placed[about->target]) {
        donor_function(merger_donor(self, about->member),
                       node - self->linkage->first_node[about->member]);
    } else if (some) {
        while (!self->linkage->presence[some->member])
            some++;
        if (some->symbol->own != NO_INDEX)
            donor_function(merger_donor(self, some->member), some->symbol->own);
    }
}

static void place_others(Merger *self) {
    for (int i = self->linkage->first_node[1]; i < self->linkage->nodes.count; i++) {
        const Item *item = node_at(self, i)->item;
        if (self->slice->marks[i].is_kept && item->is_function && item->is_defined)
            place_node(self, i);
    }
    for (int i = 0; i < self->linkage->nodes.count; i++)
        if (self->slice->marks[i].is_declared)
            place_declared(self, i);
}

/* What is uncertain about another file's build is so in each of its functions. */
static void move_body(Merger *self, int index) {
    Lineage lineage = self->functions.items[index];
    Donor *donor = lineage.donor;
    CodeFunction function = donor->code->functions.items[lineage.index];
    if (donor->member > 0) {
        ARRAY_UNSHARE(self->arena, function.doubts);
        ARRAY_EXTEND(self->arena, &function.doubts, donor->code->doubts);
    }
    self->current = index;
    function = function_relocated(self->arena, function, &donor->relocation);
    ARRAY_UNSHARE(self->arena, function.doubts);
    ARRAY_EACH (loop, function.loops)
        if (donor->member)
            loop->span = loop->extent = (Span){0};
    donor->has_bodies = true;
    function.clock = self->code.functions.items[index].clock; /* a caller's file may have said so */
    self->code.functions.items[index] = function;
}

static void move_bodies(Merger *self) {
    for (int i = 0; i < self->functions.count; i++) {
        int node = self->functions.items[i].node;
        if (node != NO_INDEX && self->slice->marks[node].is_kept &&
            node_at(self, node)->item->is_defined)
            move_body(self, i);
    }
}

static void move_atoms(Merger *self) {
    Donor *subject = merger_donor(self, 0);
    ARRAY_EACH (atom, subject->code->atoms)
        ARRAY_PUSH(self->arena, &self->code.atoms,
                   atom_relocated(self->arena, *atom, &subject->relocation));
}

static bool is_same_text(const char *a, const char *b) {
    return a && b ? !strcmp(a, b) : a == b;
}

/* Each file that includes a header has its clauses. */
static void add_clause(Merger *self, Clause clause) {
    ARRAY_EACH (known, self->code.clauses)
        if (known->kind == clause.kind && known->function == clause.function &&
            is_same_text(known->record, clause.record) &&
            is_same_text(known->field, clause.field) && !strcmp(known->text, clause.text))
            return;
    ARRAY_PUSH(self->arena, &self->code.clauses, clause);
}

static void move_clauses_of(Merger *self, int member) {
    if (member && linkage_catalogue(self->linkage, member)->is_broken)
        return;
    Donor *donor = merger_donor(self, member);
    ARRAY_EACH (clause, donor->code->clauses)
        if (clause->function == NO_INDEX ||
            self->placed[linkage_target(self->linkage, member, clause->function)])
            add_clause(self, clause_relocated(self->arena, *clause, &donor->relocation));
}

static bool has_clause(const Code *code, int function) {
    ARRAY_EACH (clause, code->clauses)
        if (clause->function == function)
            return true;
    return false;
}

/* A contract may stand at a declaration in a file that gives nothing else. */
static void move_clauses(Merger *self) {
    for (int member = 0; member < self->linkage->project->members.count; member++)
        if (self->donors[member])
            move_clauses_of(self, member);
    ARRAY_EACH (node, self->linkage->nodes)
        if (node->item && node->item->has_clauses && self->placed[node->target] &&
            self->linkage->presence[node->member] == PRESENCE_SURE &&
            !has_clause(&self->code, self->placed[node->target] - 1))
            move_clauses_of(self, node->member);
}

/* Instructions of a unit's initialiser, moved. Their jumps still count from that one's start. */
typedef struct {
    int member;
    int start;
    Instructions instructions;
} Stretch;

typedef ARRAY(Stretch) Stretches;

static Stretch move_first_value(Merger *self, Donor *donor, const FirstValue *value) {
    CodeFunction part = self->code.functions.items[self->code.initialiser];
    part.instructions = donor->code->functions.items[donor->code->initialiser].instructions;
    part.instructions.items += value->start;
    part.instructions.count = value->end - value->start;
    self->current = self->code.initialiser;
    return (Stretch){donor == self->library ? INT32_MAX : donor->member, value->start,
                     function_relocated(self->arena, part, &donor->relocation).instructions};
}

static const Expr *variable_expr(const Merger *self, int index) {
    return expr_leaf(self->arena, EXPR_VARIABLE, self->code.variables.items[index].type, index);
}

/* A first value may name further variables. */
static Stretches move_first_values(Merger *self) {
    Stretches stretches = {0};
    Stretch undefined = {.member = NO_INDEX};
    for (int i = 0; i < self->variables.count; i++) {
        Lineage lineage = self->variables.items[i];
        if (lineage.node == NO_INDEX)
            continue;
        int slot = lineage.donor->code->variables.items[lineage.index].slot;
        const FirstValue *value = lineage.donor->first_values[slot];
        if (!self->code.variables.items[i].is_defined)
            ARRAY_PUSH(self->arena, &undefined.instructions,
                       (Instruction){.operation = OP_DECLARE, .target = variable_expr(self, i)});
        else if (value)
            ARRAY_PUSH(self->arena, &stretches, move_first_value(self, lineage.donor, value));
    }
    ARRAY_PUSH(self->arena, &stretches, undefined);
    return stretches;
}

static int compare_stretches(const void *left, const void *right) {
    const Stretch *a = left;
    const Stretch *b = right;
    return a->member != b->member ? (a->member > b->member) - (a->member < b->member)
                                  : a->start - b->start;
}

/* Stores the address where unseen code can find it. */
static void hand_out(Merger *self, Instructions *initialiser, const Type *type, const Expr *lvalue,
                     int function) {
    Arena *arena = self->arena;
    int bits = self->code.platform.pointer_bits;
    Type wanted = {
        .kind = TYPE_POINTER, .size = bits / 8, .alignment = 1, .bits = bits, .target = type};
    const Type *pointer = ARENA_COPY(arena, Type, &wanted, 1);
    int holder = merger_add_variable(self,
                                     (CodeVariable){.name = "a pointer of another file",
                                                    .type = pointer,
                                                    .function = NO_INDEX,
                                                    .is_temporary = true,
                                                    .is_exported = true,
                                                    .is_defined = true},
                                     (Lineage){.node = NO_INDEX});
    ARRAY_PUSH(
        arena, initialiser,
        (Instruction){.operation = OP_ASSIGN,
                      .target = variable_expr(self, holder),
                      .value = lvalue ? expr_make(arena, EXPR_ADDRESS, pointer, lvalue, NULL, NULL)
                                      : expr_leaf(arena, EXPR_FUNCTION, pointer, function)});
}

static bool is_handed_out(const Merger *self, const Lineage *lineage) {
    return lineage->node != NO_INDEX && self->slice->marks[lineage->node].is_handed_out;
}

static void build_initialiser(Merger *self, Stretches stretches) {
    Instructions all = {0};
    ARRAY_PUSH(self->arena, &all, (Instruction){.operation = OP_LABEL});
    qsort(stretches.items, (size_t)stretches.count, sizeof(Stretch), compare_stretches);
    ARRAY_EACH (stretch, stretches) {
        int shift = all.count - stretch->start;
        ARRAY_EACH (instruction, stretch->instructions) {
            instruction->jump.label += instruction->jump.label ? shift : 0;
            ARRAY_EACH (each, instruction->cases)
                each->jump.label += shift;
            ARRAY_PUSH(self->arena, &all, *instruction);
        }
    }
    for (int i = 0; i < self->variables.count; i++)
        if (is_handed_out(self, &self->variables.items[i]))
            hand_out(self, &all, self->code.variables.items[i].type, variable_expr(self, i), 0);
    for (int i = 0; i < self->functions.count; i++)
        if (is_handed_out(self, &self->functions.items[i]))
            hand_out(self, &all, self->code.functions.items[i].type, NULL, i);
    ARRAY_PUSH(self->arena, &all, (Instruction){.operation = OP_RETURN});
    self->code.functions.items[self->code.initialiser].instructions = all;
}

static int model_named(const Merger *self, const char *name) {
    if (self->library)
        ARRAY_EACH (symbol, self->library->code->unit->symbols)
            if (symbol->is_function && !strcmp(symbol->name, name))
                return donor_function(self->library, symbol->definition);
    return NO_INDEX;
}

static void move_library(Merger *self, const Code *code, Stretches *stretches) {
    Donor *library = merger_add_library(self, code);
    for (int i = library->first_function; i < self->functions.count; i++)
        move_body(self, i);
    ARRAY_EACH (value, code->unit->first_values)
        ARRAY_PUSH(self->arena, stretches, move_first_value(self, library, value));
}

static void describe_unseen(Merger *self, CodeFunction *function, const Name *name) {
    function->is_weak &= !name->is_required;
    function->model = name->model ? model_named(self, name->model) : NO_INDEX;
    if (name->model)
        function->is_standard = function->model != NO_INDEX || name->is_system;
}

static void describe_left_out(Merger *self, CodeFunction *function, const LinkNode *node) {
    Unless gap = node->gap
                     ? *node->gap
                     : (Unless){.kind = UNLESS_LEFT_OUT, .object = file_of(self, node->member)};
    gap.subject = function->name;
    function->is_foreign = true;
    function->is_standard = function->is_weak = false;
    function->damage = (Reason){0};
    ARRAY_PUSH(self->arena, &function->doubts, (Doubt){.unless = gap, .sway = SWAY_PROPERTIES});
}

/* Adds what the rest of the program says of it. */
static void describe_function(Merger *self, CodeFunction *function, int index) {
    const LinkNode *node = node_at(self, index);
    const Mark *mark = &self->slice->marks[index];
    bool is_defined = node->gap || (node->item && node->item->is_defined);
    function->is_handler = mark->is_handler && is_defined;
    function->is_address_taken |= mark->is_address_taken;
    if (function->instructions.count) {
        function->is_foreign = node->member > 0;
        function->is_exported |= mark->is_named_outside;
        function->is_weak = node->is_replaceable || (function->is_weak && !node->is_final);
    } else if (is_defined) {
        describe_left_out(self, function, node);
    } else if (node->name) {
        describe_unseen(self, function, node->name);
    }
}

static bool has_weak_definition(const Code *code) {
    ARRAY_EACH (function, code->functions)
        if (function->is_weak && function->instructions.count)
            return true;
    ARRAY_EACH (variable, code->variables)
        if (variable->is_weak && variable->is_defined)
            return true;
    return false;
}

/* Of flags that differ, that counts which promises less. */
static void combine_settings(Merger *self) {
    Code *code = &self->code;
    bool some_wrap = false;
    for (int member = 0; member < self->linkage->project->members.count; member++) {
        const Donor *donor = self->donors[member];
        if (!donor || (member && !donor->has_bodies))
            continue;
        const Platform *own = &donor->code->platform;
        code->platform.has_strict_aliasing &= own->has_strict_aliasing;
        code->platform.signed_wraps &= own->signed_wraps;
        some_wrap |= own->signed_wraps;
        ARRAY_EACH (assumption, donor->code->assumptions)
            if (assumption->kind != ASSUMPTION_WEAK_NAMES)
                assumptions_add(self->arena, &code->assumptions, *assumption);
    }
    if (has_weak_definition(code))
        assumptions_add_kind(self->arena, &code->assumptions, ASSUMPTION_WEAK_NAMES);
    if (some_wrap && !code->platform.signed_wraps)
        ARRAY_PUSH(self->arena, &code->doubts,
                   (Doubt){{.kind = UNLESS_FLAG, .subject = "-fwrapv"}, .sway = SWAY_OVERFLOWS});
}

static void list_linked_files(Merger *self) {
    bool *is_linked = ARENA_NEW(self->arena, bool, self->linkage->project->members.count);
    for (int i = 0; i < self->variables.count; i++)
        if (self->code.variables.items[i].is_foreign)
            is_linked[self->variables.items[i].donor->member] = true;
    for (int member = 1; member < self->linkage->project->members.count; member++)
        if (is_linked[member] || (self->donors[member] && self->donors[member]->has_bodies))
            ARRAY_PUSH(self->arena, &self->code.linked_files, file_of(self, member));
}

/* Why code of the member may run before `main`, although the Code cannot have it; or NULL. */
static const Unless *unknown_start(const Merger *self, int member) {
    const Linkage *linkage = self->linkage;
    Unless unless = {.kind = UNLESS_BROKEN_FILE, .object = file_of(self, member)};
    bool is_unknown = linkage->presence[member] && linkage_catalogue(linkage, member)->is_broken;
    for (int i = linkage->first_node[member]; !is_unknown && i < linkage->first_node[member + 1];
         i++) {
        const Item *item = node_at(self, i)->item;
        unless.kind = UNLESS_LEFT_OUT;
        is_unknown = item->is_structor ? linkage->presence[member] == PRESENCE_MAYBE
                                       : !item->is_function && item->is_opaque;
    }
    return is_unknown ? ARENA_COPY(self->arena, Unless, &unless, 1) : NULL;
}

/* It is unseen code, so the program is not closed. */
static void add_unknown_start(Merger *self, const Unless *why, Structors *structors) {
    CodeFunction start = self->code.functions.items[self->code.initialiser];
    start.name = arena_format(self->arena, "start of %s", why->object);
    start.instructions = (Instructions){0};
    start.is_exported = start.is_foreign = true;
    int index = merger_add_function(self, start, (Lineage){.node = NO_INDEX});
    ARRAY_PUSH(self->arena, structors, (Structor){.function = index});
}

/* The linker orders those of equal priority by its command line. */
static const Unless *add_structors(Merger *self, int member, Structors *structors) {
    Donor *donor = merger_donor(self, member);
    const Unless *doubt = NULL;
    int earlier = structors->count;
    ARRAY_EACH (structor, donor->code->unit->structors) {
        Structor moved = *structor;
        moved.function = donor_definition(donor, structor->function);
        Unless order = {.kind = UNLESS_LINK_ORDER,
                        .subject = self->code.functions.items[moved.function].name};
        for (int i = 0; i < earlier; i++)
            if (structors->items[i].priority == moved.priority &&
                structors->items[i].is_destructor == moved.is_destructor)
                doubt = ARENA_COPY(self->arena, Unless, &order, 1);
        ARRAY_PUSH(self->arena, structors, moved);
    }
    return doubt;
}

static bool has_structors(const Linkage *linkage, int member) {
    for (int i = linkage->first_node[member]; i < linkage->first_node[member + 1]; i++)
        if (linkage->nodes.items[i].item->is_structor)
            return linkage->presence[member] == PRESENCE_SURE;
    return false;
}

/* Returns NULL, or why their order is open. */
static const Unless *place_structors(Merger *self, Structors *structors) {
    const Unless *doubt = NULL;
    for (int member = 0; member < self->linkage->project->members.count; member++) {
        const Unless *why = member ? unknown_start(self, member) : NULL;
        if (why)
            ARRAY_PUSH(self->arena, &self->code.doubts,
                       (Doubt){.unless = *why, .sway = SWAY_PROPERTIES});
        if (why && self->slice->has_main)
            add_unknown_start(self, why, structors);
        const Unless *own =
            has_structors(self->linkage, member) ? add_structors(self, member, structors) : NULL;
        doubt = doubt ? doubt : own;
    }
    return doubt;
}

static void finish(Merger *self, Structors structors, const Unless *open_order) {
    Startup startup = {structors, NO_INDEX, NO_INDEX, self->slice->has_company};
    if (self->slice->has_main && link_needs_exit(self->linkage))
        startup.exit = model_named(self, "exit");
    for (int i = 0; i < self->code.functions.count; i++)
        if (self->code.functions.items[i].is_library &&
            !strcmp(self->code.functions.items[i].name, "__dwindle_destructors"))
            startup.run_destructors = i;
    code_link(self->arena, &self->code, &startup);
    if (open_order && self->code.entry != NO_INDEX)
        ARRAY_PUSH(self->arena, &self->code.functions.items[self->code.entry].doubts,
                   (Doubt){.unless = *open_order});
}

/* The subject's Code without what has an index in it. */
static Code empty_like(Arena *arena, Code code) {
    memset(&code.variables, 0, sizeof code.variables);
    memset(&code.functions, 0, sizeof code.functions);
    memset(&code.atoms, 0, sizeof code.atoms);
    memset(&code.other_builds, 0, sizeof code.other_builds);
    code.clauses = (Clauses){0};
    code.assumptions = (Assumptions){0};
    code.unit = NULL;
    ARRAY_UNSHARE(arena, code.doubts);
    ARRAY_UNSHARE(arena, code.skipped);
    ARRAY_UNSHARE(arena, code.diagnostics);
    return code;
}

Code link_merge(const Linkage *linkage, const Slice *slice, const Code *library) {
    Arena *arena = linkage->arena;
    int count = linkage->project->members.count;
    Merger self = {.arena = arena,
                   .linkage = linkage,
                   .slice = slice,
                   .code = empty_like(arena, *linkage->project->members.items->code),
                   .types = {.shapes.arena = arena},
                   .donors = ARENA_NEW(arena, Donor *, count),
                   .placed = ARENA_NEW(arena, int, linkage->nodes.count)};
    for (int member = 0; member < count; member++)
        if (linkage->presence[member])
            ARRAY_PUSH(arena, &self.types.tags, linkage_catalogue(linkage, member)->tags);
    ARRAY_EXTEND(arena, &self.code.diagnostics, linkage->diagnostics);
    place_subject(&self);
    place_others(&self);
    Structors structors = {0};
    const Unless *open_order = place_structors(&self, &structors);
    move_bodies(&self);
    move_atoms(&self);
    move_clauses(&self);
    Stretches stretches = move_first_values(&self);
    if (library)
        move_library(&self, library, &stretches);
    build_initialiser(&self, stretches);
    merger_rename(&self);
    for (int i = 0; i < self.functions.count; i++)
        if (self.functions.items[i].node != NO_INDEX)
            describe_function(&self, &self.code.functions.items[i], self.functions.items[i].node);
    merger_add_doubts(&self);
    combine_settings(&self);
    list_linked_files(&self);
    finish(&self, structors, open_order);
    return self.code;
}
