/* Picks one family of heaps in which a function may be called, and models it exactly.
 *
 * A pointer is *given* if its values come from the caller, through arguments, globals or the memory
 * behind them, and are only ever copied. The caller is free to choose those. They are grouped into
 * kinds: pointers that are assigned to each other, or lie at the same offset from pointers of one
 * kind. Each kind gets one new object, and a run goes on only if each given pointer that it follows
 * has the address of its kind's object. So `p = p->next` walks a list whose one node is its own
 * successor.
 *
 * The grouping is a guess, and cannot make a run wrong. That rests on this: all other edges that
 * use unknown memory are dropped, and no other pointer is stored where a given one is read. */
#include "base/components.h"
#include "base/map.h"
#include "c/abstract/flat.h"

/* Objects have this size, and their pointers lead to the middle. Given pointers are only compared
 * for equality, so their addresses are just names. */
enum { OBJECT_SIZE = 1000000 };

/* A node stands for a variable, or for an input of an edge. */
typedef struct {
    Flat *flat;
    Arena *arena;
    bool *is_given;   /* for each variable */
    int *first_input; /* for each edge, the node of its input 0 */
    int *parents;     /* for each node, in a union-find forest of the kinds */
    int *objects;     /* for the root of each kind, the variable of its object, or 0 */
    int first_object; /* the variables from this one on are their addresses */
    bool has_merged;
} Folder;

static const ProgramEdge *code_of(const Folder *self, int edge) {
    return &self->flat->edges.items[edge].code;
}

/* The object that the address certainly lies in, or NULL. */
static const ProgramVariable *known_object(const Folder *self, int edge, const Term *address) {
    int target = flat_target_of(self->flat, &code_of(self, edge)->inputs, address);
    const ProgramVariable *about = target < 0 ? NULL : &self->flat->variables.items[target].about;
    return about && about->is_address ? about : NULL;
}

/* The caller chooses nothing of a local or of a new block. */
static bool is_private(const Folder *self, int edge, const Access *access) {
    const ProgramVariable *object = known_object(self, edge, access->address);
    return object && object->function != NO_INDEX;
}

static bool is_given(const Folder *self, int edge, const Term *value) {
    if (value->kind == TERM_IF)
        return is_given(self, edge, value->items[1]) && is_given(self, edge, value->items[2]);
    if (value->kind == TERM_VARIABLE)
        return self->is_given[value->index];
    if (value->kind != TERM_INPUT)
        return value->kind == TERM_CONSTANT && num_is_zero(value->value);
    const Input *input = &code_of(self, edge)->inputs.items[value->index];
    if (input->kind == INPUT_READ)
        return input->type.is_pointer && !is_private(self, edge, &input->access);
    /* The first is made null below, and no counterexample depends on the second. */
    return input->type.is_pointer && (input->kind == INPUT_UNINITIALISED ||
                                      (input->kind == INPUT_APPROXIMATE && !input->exact_when));
}

static void find_given(Folder *self) {
    const Flat *flat = self->flat;
    for (int i = 0; i < flat->variables.count; i++)
        self->is_given[i] = flat->variables.items[i].about.type.is_pointer &&
                            !flat->variables.items[i].about.is_address;
    for (bool shrinks = true; shrinks;) {
        shrinks = false;
        for (int i = 0; i < flat->edges.count; i++) {
            ARRAY_EACH (update, code_of(self, i)->updates) {
                if (self->is_given[update->variable] && !is_given(self, i, update->value)) {
                    self->is_given[update->variable] = false;
                    shrinks = true;
                }
            }
        }
    }
}

/* `leaf` is a variable or an input. */
static Scalar type_of(const Folder *self, int edge, const Term *leaf) {
    return leaf->kind == TERM_INPUT ? code_of(self, edge)->inputs.items[leaf->index].type
                                    : self->flat->variables.items[leaf->index].about.type;
}

static bool is_pointer(const Folder *self, int edge, const Term *term) {
    return (term->kind == TERM_VARIABLE || term->kind == TERM_INPUT) &&
           type_of(self, edge, term).is_pointer;
}

/* An address as a given pointer and a number of bytes; no pointer if it is anything else. */
typedef struct {
    const Term *pointer;
    const Term *offset;
} Split;

static void split_summands(const Folder *self, int edge, const Term *term, Split *split,
                           int *pointer_count) {
    if (term->kind == TERM_SUM) {
        for (int i = 0; i < term->count; i++)
            split_summands(self, edge, term->items[i], split, pointer_count);
    } else if (is_pointer(self, edge, term)) {
        split->pointer = term;
        ++*pointer_count;
    } else {
        split->offset = term_add(self->arena, split->offset, term);
    }
}

static Split split_address(const Folder *self, int edge, const Term *address) {
    Split split = {.offset = term_integer(self->arena, 0)};
    int pointer_count = 0;
    split_summands(self, edge, address, &split, &pointer_count);
    return pointer_count == 1 && is_given(self, edge, split.pointer) ? split : (Split){0};
}

static int root_of(Folder *self, int node) {
    while (self->parents[node] != node)
        node = self->parents[node] = self->parents[self->parents[node]];
    return node;
}

/* `pointer` is a variable or an input. */
static int kind_of(Folder *self, int edge, const Term *pointer) {
    int first_node = pointer->kind == TERM_INPUT ? self->first_input[edge] : 0;
    return root_of(self, first_node + pointer->index);
}

/* Merges the kinds of the value's pointers into that of `*node`, which starts as NO_INDEX. */
static void merge(Folder *self, int edge, const Term *value, int *node) {
    if (value->kind == TERM_IF) {
        merge(self, edge, value->items[1], node);
        merge(self, edge, value->items[2], node);
    } else if (is_pointer(self, edge, value) && is_given(self, edge, value)) {
        int kind = kind_of(self, edge, value);
        *node = *node == NO_INDEX ? kind : root_of(self, *node);
        self->has_merged |= kind != *node;
        self->parents[kind] = *node;
    }
}

/* Merges `value` with the other pointers that are read or stored at the same place. */
static void merge_contents(Folder *self, Map *places, int edge, const Access *access,
                           const Term *value) {
    if (!access->type.is_pointer)
        return;
    Split split = split_address(self, edge, access->address);
    const ProgramVariable *object = known_object(self, edge, access->address);
    if (!split.pointer && !object)
        return;
    uint64_t holder = object ? map_key(object) : (uint64_t)kind_of(self, edge, split.pointer);
    uint64_t key = hash_combine(holder, object ? (uint64_t)access->field : split.offset->hash);
    int *node = map_get(places, key);
    if (!node)
        map_put(self->arena, places, key, node = ARENA_COPY(self->arena, int, &(int){NO_INDEX}, 1));
    merge(self, edge, value, node);
}

static void find_kinds(Folder *self) {
    do {
        self->has_merged = false;
        Map places = {0};
        for (int i = 0; i < self->flat->edges.count; i++) {
            const ProgramEdge *code = code_of(self, i);
            ARRAY_EACH (update, code->updates)
                if (self->is_given[update->variable])
                    merge(self, i, update->value, &(int){update->variable});
            for (int k = 0; k < code->inputs.count; k++)
                if (code->inputs.items[k].kind == INPUT_READ)
                    merge_contents(self, &places, i, &code->inputs.items[k].access,
                                   term_input(self->arena, k));
            ARRAY_EACH (store, code->stores)
                if (store->kind == STORE_VALUE)
                    merge_contents(self, &places, i, &store->access, store->value);
        }
    } while (self->has_merged);
}

static int object_of(Folder *self, int kind, Scalar pointer_type) {
    if (!self->objects[kind]) {
        ProgramVariable about = {
            "object",           NO_INDEX,
            pointer_type,       .is_temporary = true,
            .is_address = true, .size = term_integer(self->arena, OBJECT_SIZE)};
        self->objects[kind] = flat_add_variable(self->flat, about);
        ARRAY_LAST(self->flat->variables).has_escaped = true;
    }
    return self->objects[kind];
}

static const Term *within_object(const Folder *self, int object, Split split) {
    Arena *arena = self->arena;
    return term_add(arena, term_variable(arena, object),
                    term_add(arena, split.offset, term_integer(arena, OBJECT_SIZE / 2)));
}

/* Leads the access into its kind's object, and adds what that takes to the guard of `folded`. */
static void fold_access(Folder *self, int edge, ProgramEdge *folded, Access *access) {
    Arena *arena = self->arena;
    if (known_object(self, edge, access->address))
        return;
    Split split = split_address(self, edge, access->address);
    /* An access has no condition if unseen code makes it, which may also unlink the object. */
    if (!split.pointer || !access->condition) {
        folded->guard = term_truth(false);
        return;
    }
    Scalar type = type_of(self, edge, split.pointer);
    int object = object_of(self, kind_of(self, edge, split.pointer), type);
    const Term *is_near =
        term_and(arena, term_less(arena, term_integer(arena, -OBJECT_SIZE / 4), split.offset),
                 term_less(arena, split.offset, term_integer(arena, OBJECT_SIZE / 4)));
    const Term *leads_there =
        term_equal(arena, split.pointer,
                   term_integer(arena, (int64_t)(object - self->first_object + 1) * OBJECT_SIZE));
    /* Unlike an implication, this splits the paths once for each pointer, not for each access. */
    const Term *is_unused =
        term_and(arena, term_equal(arena, split.pointer, term_integer(arena, 0)),
                 term_not(arena, access->condition));
    folded->guard = term_and(arena, folded->guard, term_or(arena, leads_there, is_unused));
    folded->guard = term_and(arena, folded->guard, term_implies(arena, access->condition, is_near));
    access->address = within_object(self, object, split);
    Split field =
        access->field_address ? split_address(self, edge, access->field_address) : (Split){0};
    access->field_address = field.pointer ? within_object(self, object, field) : NULL;
}

typedef struct {
    int from;
    int to;
    const char *name;
} Link;

/* The name of a pointer that the loop reads, and that lies on a cycle of kinds; or NULL. */
static const char *find_link(Folder *self, int node_count) {
    Arena *arena = self->arena;
    ARRAY(Link) links = {0};
    Ints *successors = ARENA_NEW(arena, Ints, node_count);
    for (int edge = 0; edge < self->flat->edges.count; edge++) {
        const Inputs *inputs = &code_of(self, edge)->inputs;
        for (int i = 0; self->flat->edges.items[edge].is_accepting && i < inputs->count; i++) {
            const Input *read = &inputs->items[i];
            if (read->kind != INPUT_READ || !read->type.is_pointer)
                continue;
            const Term *holder = split_address(self, edge, read->access.address).pointer;
            if (!holder)
                continue;
            Link link = {kind_of(self, edge, holder), kind_of(self, edge, term_input(arena, i)),
                         read->access.name};
            ARRAY_PUSH(arena, &links, link);
            ARRAY_PUSH(arena, &successors[link.from], link.to);
        }
    }
    Components components = components_find(arena, node_count, successors);
    ARRAY_EACH (link, links)
        if (components.of[link->from] == components.of[link->to])
            return link->name;
    return NULL;
}

static ProgramEdge fold_edge(Folder *self, int edge) {
    Arena *arena = self->arena;
    ProgramEdge folded = *code_of(self, edge);
    ARRAY_UNSHARE(arena, folded.inputs);
    ARRAY_UNSHARE(arena, folded.stores);
    for (int i = 0; i < folded.inputs.count; i++) {
        Input *input = &folded.inputs.items[i];
        const Term *itself = term_input(arena, i);
        if (input->kind == INPUT_READ) {
            fold_access(self, edge, &folded, &input->access);
        } else if (input->kind == INPUT_UNINITIALISED && input->type.is_pointer) {
            input->constraint = term_equal(arena, itself, term_integer(arena, 0));
        } else if (input->kind == INPUT_DISTANCE && input->tests_equality &&
                   is_given(self, edge, input->value) && is_given(self, edge, input->origin)) {
            input->exact_when = term_truth(true);
        }
    }
    ARRAY_EACH (store, folded.stores) {
        if (!store->access.address)
            continue;
        if (store->kind == STORE_VALUE && store->access.type.is_pointer &&
            !is_given(self, edge, store->value) && !is_private(self, edge, &store->access)) {
            store->kind = STORE_UNKNOWN;
            store->length = store->access.type.bits / 8;
            store->reason = reason_new(arena, REASON_STORED_POINTER, NULL);
        }
        fold_access(self, edge, &folded, &store->access);
    }
    /* The object would be used again after it has gone. */
    if (folded.frees)
        folded.guard = term_truth(false);
    return folded;
}

/* And those that only they lead to. */
static void drop_closed_edges(Flat *flat) {
    const Ints *leaving = flat_edges_from(flat);
    bool *is_reached = ARENA_NEW(flat->arena, bool, flat->locations.count);
    Ints open = {0};
    ARRAY_PUSH(flat->arena, &open, 0);
    while (open.count) {
        int location = open.items[--open.count];
        if (is_reached[location])
            continue;
        is_reached[location] = true;
        ARRAY_EACH (number, leaving[location])
            if (flat->edges.items[*number].code.guard->kind != TERM_FALSE)
                ARRAY_PUSH(flat->arena, &open, flat->edges.items[*number].code.to);
    }
    int kept = 0;
    ARRAY_EACH (edge, flat->edges)
        if (is_reached[edge->code.from] && edge->code.guard->kind != TERM_FALSE)
            flat->edges.items[kept++] = *edge;
    flat->edges.count = kept;
}

void flat_fold_heap(Flat *flat) {
    Arena *arena = flat->arena;
    int variable_count = flat->variables.count;
    int node_count = variable_count;
    Folder self = {.flat = flat,
                   .arena = arena,
                   .first_object = variable_count,
                   .is_given = ARENA_NEW(arena, bool, variable_count),
                   .first_input = ARENA_NEW(arena, int, flat->edges.count)};
    for (int i = 0; i < flat->edges.count; i++) {
        self.first_input[i] = node_count;
        node_count += code_of(&self, i)->inputs.count;
    }
    self.parents = ARENA_NEW(arena, int, node_count);
    self.objects = ARENA_NEW(arena, int, node_count);
    for (int i = 0; i < node_count; i++)
        self.parents[i] = i;
    find_given(&self);
    find_kinds(&self);
    flat->link = find_link(&self, node_count);
    for (int i = 0; i < flat->edges.count; i++)
        flat->edges.items[i].code = fold_edge(&self, i);

    drop_closed_edges(flat);
    flat_drop_dead_ends(flat);
    for (int i = variable_count; i < flat->variables.count; i++)
        ARRAY_PUSH(arena, &flat->edges.items[0].code.stores,
                   (Store){.kind = STORE_ARBITRARY,
                           .access = {.address = term_variable(arena, i)},
                           .length = UNKNOWN_SIZE});
    flat->result.is_folded = flat->variables.count > variable_count;
}
