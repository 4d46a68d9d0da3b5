/* Finds the walks of each cycle of the graph.
 *
 * Pointers flow from holder to holder: a variable, what an edge reads, or the fields of one name.
 * They are copied, or a read leads from a node to what its link holds. A walk is a strongly
 * connected set of holders with such a read in it.
 *
 * This only chooses what to measure and which assumption the code calls for. That the measure falls
 * is shown by links_flow.c. */
#include "c/abstract/links_walk.h"

enum { MOST_WALKS = 12, LONGEST_WAY_TO_ABORT = 8 };

typedef struct {
    int from;
    int to;
    int64_t offset;
    const Input *read; /* NULL for a copy */
} Arc;

/* One strongly connected part of the graph. */
typedef struct {
    const Flat *flat;
    Arena *arena;
    Ints edges;
    int *first_input; /* for each of those, the holder that its input 0 is */
    Ints fields;      /* holder `field_base + i` stands for fields.items[i] */
    int field_base;
    ARRAY(Arc) arcs;
    Components components;
} Cycle;

static const ProgramEdge *code_at(const Cycle *self, int position) {
    return &self->flat->edges.items[self->edges.items[position]].code;
}

static int holder_of_base(const Cycle *self, int position, const Term *base) {
    return !base || base->kind == TERM_IF ? NO_INDEX
           : base->kind == TERM_INPUT     ? self->first_input[position] + base->index
                                          : base->index;
}

static int holder_of_field(Cycle *self, int field) {
    if (ints_find(self->fields, field) < 0)
        ARRAY_PUSH(self->arena, &self->fields, field);
    return self->field_base + ints_find(self->fields, field);
}

static void add_arcs(Cycle *self, int position, const Term *source, Arc arc) {
    Displacement sum = displacement_of(self->flat, &code_at(self, position)->inputs, source);
    arc.offset += sum.offset;
    arc.from = holder_of_base(self, position, sum.base);
    if (arc.from != NO_INDEX)
        ARRAY_PUSH(self->arena, &self->arcs, arc);
    for (int i = 1; sum.base && sum.base->kind == TERM_IF && i <= 2; i++)
        add_arcs(self, position, sum.base->items[i], arc);
}

/* A link may lead to the struct that has it, or to one around that. */
static Link link_of_read(const Input *read) {
    const Expr *site = read->site;
    const Type *target = site->type->target;
    Link link = {.field = field_of_read(read)};
    link.number = read->access.field;
    link.type_class = read->access.type_class;
    for (site = site->kind == EXPR_ELEMENT ? site->operands[0] : site;
         site->kind == EXPR_MEMBER && link.record != target; site = site->operands[0]) {
        link.offset += expr_field(site)->offset / 8;
        link.record = site->operands[0]->type;
    }
    return link;
}

static void add_flows(Cycle *self, int position) {
    const ProgramEdge *code = code_at(self, position);
    for (int i = 0; i < code->inputs.count; i++) {
        const Input *read = &code->inputs.items[i];
        const Expr *site = read->site;
        if (read->kind != INPUT_READ || !site || site->type->kind != TYPE_POINTER)
            continue;
        int holder = self->first_input[position] + i;
        add_arcs(self, position, read->access.address, (Arc){.to = holder, .read = read});
        ARRAY_PUSH(self->arena, &self->arcs,
                   (Arc){.from = holder_of_field(self, read->access.field), .to = holder});
    }
    ARRAY_EACH (update, code->updates)
        if (self->flat->variables.items[update->variable].about.type.is_pointer)
            add_arcs(self, position, update->value, (Arc){.to = update->variable});
    ARRAY_EACH (store, code->stores)
        if (store->kind == STORE_VALUE && store->access.type.is_pointer)
            add_arcs(self, position, store->value,
                     (Arc){.to = holder_of_field(self, store->access.field)});
}

static bool has_link(LinkList links, const Field *field) {
    ARRAY_EACH (link, links)
        if (link->field == field)
            return true;
    return false;
}

static void add_link(Arena *arena, LinkList *links, Link link) {
    if (link.field && !has_link(*links, link.field))
        ARRAY_PUSH(arena, links, link);
}

/* The field of the record that leads to such a record again, at that byte of `part`. */
static const Field *field_at(const Type *record, const Type *part, int64_t offset) {
    ARRAY_EACH (field, part->fields) {
        const Type *type = field->type->kind == TYPE_ARRAY ? field->type->target : field->type;
        if (field->offset == 8 * offset && type->kind == TYPE_POINTER && type->target == record)
            return field;
        const Field *inner = field_at(record, field->type, offset - field->offset / 8);
        if (inner)
            return inner;
    }
    return NULL;
}

static bool points_to_pointer(const Cycle *self, int holder) {
    const Type *type = holder < self->flat->variables.count
                           ? pointee_of_base(self->flat, NULL, term_variable(self->arena, holder))
                           : NULL;
    return type && type->kind == TYPE_POINTER;
}

static bool lies_in(const Cycle *self, const Arc *arc, int component) {
    return self->components.of[arc->from] == component && self->components.of[arc->to] == component;
}

/* After `pp = &p->next`, the read of `*pp` follows a link that no access names. */
static void add_unnamed_links(const Cycle *self, int component, const Input *read,
                              LinkList *links) {
    const Type *record = ((const Expr *)read->site)->type->target;
    bool has_numbers = self->flat->program->code->platform.has_strict_aliasing;
    ARRAY_EACH (arc, self->arcs) {
        if (arc->read || !lies_in(self, arc, component) || !points_to_pointer(self, arc->to) ||
            points_to_pointer(self, arc->from))
            continue;
        const Field *field = field_at(record, record, arc->offset);
        if (field)
            add_link(self->arena, links,
                     (Link){field, record, arc->offset, has_numbers * field_number(field->name),
                            read->access.type_class});
    }
}

static LinkList links_of(const Cycle *self, int component) {
    LinkList links = {0};
    ARRAY_EACH (arc, self->arcs) {
        if (!arc->read || !lies_in(self, arc, component))
            continue;
        if (field_of_read(arc->read))
            add_link(self->arena, &links, link_of_read(arc->read));
        else
            add_unnamed_links(self, component, arc->read, &links);
    }
    return links;
}

/* For each holder, whether it has a node of the walk, or one further on. */
static const bool *holders_near(const Cycle *self, int component, LinkList links) {
    int count = self->field_base + self->fields.count;
    bool *is_near = ARENA_NEW(self->arena, bool, count);
    for (int i = 0; i < count; i++)
        is_near[i] = self->components.of[i] == component;
    for (bool grows = true; grows;) {
        grows = false;
        ARRAY_EACH (arc, self->arcs)
            if (is_near[arc->from] && !is_near[arc->to] && arc->to < self->field_base &&
                (!arc->read || !field_of_read(arc->read) ||
                 has_link(links, field_of_read(arc->read))))
                is_near[arc->to] = grows = true;
    }
    return is_near;
}

static bool leads_to_abort(const Program *program, const Function *function,
                           const ProgramEdge *edge, int steps) {
    if (edge->to == LOCATION_PROGRAM_END ||
        (edge->call && edge->call->callee != NO_INDEX &&
         program->functions.items[edge->call->callee].ends_program))
        return true;
    const ProgramEdge *only = NULL;
    int count = 0;
    ARRAY_EACH (next, function->edges) {
        only = next->from == edge->to ? next : only;
        count += next->from == edge->to;
    }
    return steps && count == 1 && leads_to_abort(program, function, only, steps - 1);
}

/* `assert(p)` says that the walk is not meant to come to null. */
static bool is_assertion(const Flat *flat, const ProgramEdge *code) {
    CodePoint point = flat->locations.items[code->from].location.point;
    if (code->is_loop_test || code->is_assumption || point.kind != POINT_BEFORE_INSTRUCTION)
        return code->is_assumption;
    const Function *function = &flat->program->functions.items[point.activation->function];
    ARRAY_EACH (edge, function->edges) {
        CodePoint from = function->locations.items[edge->from].point;
        if (from.kind == point.kind && from.instruction == point.instruction &&
            leads_to_abort(flat->program, function, edge, LONGEST_WAY_TO_ABORT))
            return true;
    }
    return false;
}

typedef struct {
    End end;
    int edge;
    int weight; /* 0 for an assertion; more for a loop's own test, and then for null */
} Test;

typedef struct {
    const Cycle *cycle;
    const bool *is_near;
    int position;
    ARRAY(Test) tests;
} TestSearch;

static bool is_near(const TestSearch *self, const Term *base) {
    int holder = holder_of_base(self->cycle, self->position, base);
    return holder != NO_INDEX && self->is_near[holder];
}

/* The end that a node is compared with, if the term is of a form that an End can have. */
static bool end_named(const TestSearch *self, const Term *node, const Term *term, End *end) {
    const Flat *flat = self->cycle->flat;
    const Inputs *inputs = &code_at(self->cycle, self->position)->inputs;
    Displacement sum = displacement_of(flat, inputs, term);
    if (!is_near(self, displacement_of(flat, inputs, node).base))
        return false;
    *end = (End){.kind = is_near(self, sum.base) ? END_ITSELF : END_SENTINEL};
    if (end->kind == END_ITSELF)
        return true;
    if (term->kind == TERM_INPUT && inputs->items[term->index].kind == INPUT_READ) {
        end->read = &inputs->items[term->index];
        sum = displacement_of(flat, inputs, end->read->access.address);
    }
    if (!sum.base || sum.base->kind != TERM_VARIABLE || sum.is_indexed || is_near(self, sum.base))
        return false;
    const FlatVariable *variable = &flat->variables.items[sum.base->index];
    end->variable = variable->root;
    end->offset = variable->offset + sum.offset;
    return true;
}

static void note_test(void *context, const Term *formula) {
    TestSearch *self = context;
    const Flat *flat = self->cycle->flat;
    const ProgramEdge *code = code_at(self->cycle, self->position);
    Comparison test;
    End end = {.kind = END_NULL};
    if (!comparison_of(flat, &code->inputs, formula, &test) ||
        !(test.other ? end_named(self, test.pointer, test.other, &end) ||
                           end_named(self, test.other, test.pointer, &end)
                     : is_near(self, test.pointer)))
        return;
    int weight = is_assertion(flat, code)
                     ? 0
                     : 3 * code->is_loop_test + (end.kind == END_NULL       ? 3
                                                 : end.kind == END_SENTINEL ? 2
                                                                            : 1);
    ARRAY_PUSH(self->cycle->arena, &self->tests,
               (Test){end, self->cycle->edges.items[self->position], weight});
}

static bool is_same_end(End a, End b) {
    return a.kind == b.kind && a.variable == b.variable && a.offset == b.offset &&
           !a.read == !b.read;
}

static Walk *walk_like(Arena *arena, Walks *walks, Walk wanted) {
    ARRAY_EACH (walk, *walks) {
        bool is_same =
            is_same_end(walk->end, wanted.end) && walk->links.count == wanted.links.count;
        ARRAY_EACH (link, wanted.links)
            is_same &= has_link(walk->links, link->field);
        if (is_same)
            return walk;
    }
    if (walks->count == MOST_WALKS)
        return NULL;
    ARRAY_PUSH(arena, walks, wanted);
    return &ARRAY_LAST(*walks);
}

static void add_walk(const Cycle *self, int component, Walk wanted, Test test, Walks *walks) {
    wanted.end = test.end;
    Walk *walk = walk_like(self->arena, walks, wanted);
    if (!walk)
        return;
    ARRAY_PUSH(self->arena, test.weight ? &walk->tests : &walk->checks, test.edge);
    for (int i = 0; i < self->flat->variables.count; i++)
        if (self->components.of[i] == component && ints_find(walk->members, i) < 0)
            ARRAY_PUSH(self->arena, &walk->members, i);
}

/* One walk for each end of the weightiest kind that is tested for. A lighter test for a node that
 * links to itself calls for no assumption, but may still end a list that the code has built. */
static void add_walks(const Cycle *self, int component, Walk walk, Walks *walks) {
    TestSearch search = {self, .is_near = holders_near(self, component, walk.links)};
    for (; search.position < self->edges.count; search.position++) {
        const ProgramEdge *code = code_at(self, search.position);
        term_visit(code->guard, note_test, &search);
        ARRAY_EACH (update, code->updates)
            term_visit(update->value, note_test, &search);
        ARRAY_EACH (read, code->inputs)
            if (flat_assumes(self->flat, PREMISE_VALID_ACCESSES) &&
                has_link(walk.links, field_of_read(read)))
                ARRAY_PUSH(self->arena, &search.tests,
                           (Test){.edge = self->edges.items[search.position]});
    }
    int most = 0;
    ARRAY_EACH (test, search.tests)
        most = test->weight > most ? test->weight : most;
    ARRAY_EACH (chosen, search.tests) {
        if (chosen->weight < most && chosen->end.kind == END_ITSELF)
            add_walk(self, component, walk, (Test){chosen->end, chosen->edge, 0}, walks);
        if (chosen->weight < most || (!most && chosen->end.kind != END_NULL))
            continue;
        ARRAY_EACH (test, search.tests)
            if (test == chosen || (test->weight < most && is_same_end(test->end, chosen->end)))
                add_walk(self, component, walk, *test, walks);
    }
}

/* A link and its way back are measured one by one. */
static void add_component(const Cycle *self, int component, Walks *walks) {
    Walk walk = {.links = links_of(self, component)};
    Ways worst = WAYS_ONWARD;
    ARRAY_EACH (back, walk.links) {
        for (const Link *forth = walk.links.items; forth < back; forth++) {
            Ways ways = ways_of(self->flat->program, forth, back);
            if (ways > worst) {
                worst = ways;
                walk.forth = forth;
                walk.back = back;
            }
        }
    }
    if (worst != WAYS_OPPOSITE && walk.links.count)
        add_walks(self, component, walk, walks);
    ARRAY_EACH (link, walk.links)
        if (worst == WAYS_OPPOSITE)
            add_walks(self, component, (Walk){.links = {link, 1, 1}}, walks);
}

static void add_cycle(const Flat *flat, Ints edges, Walks *walks) {
    Arena *arena = flat->arena;
    Cycle self = {flat, arena, edges, ARENA_NEW(arena, int, edges.count),
                  .field_base = flat->variables.count};
    for (int i = 0; i < edges.count; i++) {
        self.first_input[i] = self.field_base;
        self.field_base += code_at(&self, i)->inputs.count;
    }
    for (int i = 0; i < edges.count; i++)
        add_flows(&self, i);
    int count = self.field_base + self.fields.count;
    Ints *successors = ARENA_NEW(arena, Ints, count);
    ARRAY_EACH (arc, self.arcs)
        ARRAY_PUSH(arena, &successors[arc->from], arc->to);
    self.components = components_find(arena, count, successors);
    Ints done = {0};
    ARRAY_EACH (arc, self.arcs) {
        int component = self.components.of[arc->to];
        if (!arc->read || !lies_in(&self, arc, component) || ints_find(done, component) >= 0)
            continue;
        ARRAY_PUSH(arena, &done, component);
        add_component(&self, component, walks);
    }
}

Walks walks_find(const Flat *flat) {
    Components components = flat_components(flat);
    Ints *cycles = ARENA_NEW(flat->arena, Ints, components.count);
    bool *reads_pointer = ARENA_NEW(flat->arena, bool, components.count);
    for (int i = 0; i < flat->edges.count; i++) {
        const FlatEdge *edge = &flat->edges.items[i];
        int component = components.of[edge->code.from];
        if (component != components.of[edge->code.to] || !(edge->is_accepting || flat->is_for_ltl))
            continue;
        ARRAY_PUSH(flat->arena, &cycles[component], i);
        ARRAY_EACH (input, edge->code.inputs)
            reads_pointer[component] |= input->kind == INPUT_READ && input->type.is_pointer;
    }
    Walks walks = {0};
    for (int i = 0; i < components.count; i++)
        if (reads_pointer[i])
            add_cycle(flat, cycles[i], &walks);
    return walks;
}
