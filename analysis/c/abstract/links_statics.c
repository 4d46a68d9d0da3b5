/* The cycles that the first values of static variables make. A node is a variable and an offset.
 * Nodes with no link to another are taken away in turn, and those that stay lead to a cycle. */
#include "c/abstract/links_flow.h"

typedef struct StaticNode {
    int variable;
    int onward; /* the links to nodes that are still there */
    ARRAY(struct StaticNode *) holders;
} StaticNode;

typedef struct {
    Arena *arena;
    Map by_place;
    ARRAY(StaticNode *) nodes;
} Statics;

/* The variable that the lvalue lies in, or that the pointer leads into; or NO_INDEX. */
static int locate(const Expr *expr, Num *offset) {
    const Expr *const *operands = expr->operands;
    if (expr->kind == EXPR_VARIABLE)
        return expr->index;
    if (expr->kind == EXPR_MEMBER) {
        *offset = num_add(*offset, num_of(expr_field(expr)->offset / 8));
    } else if (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_ADVANCE) {
        if (operands[1]->kind != EXPR_INTEGER || operands[2]->kind != EXPR_INTEGER)
            return NO_INDEX;
        *offset = num_add(*offset, num_multiply(operands[1]->integer, operands[2]->integer));
    } else if (expr->kind != EXPR_ADDRESS && expr->kind != EXPR_DEREFERENCE &&
               expr->kind != EXPR_CONVERT) {
        return NO_INDEX;
    }
    return locate(operands[0], offset);
}

/* NULL if it is no place in a variable. */
static StaticNode *node_at(Statics *self, const Expr *expr) {
    Num offset = num_of(0);
    int variable = locate(expr, &offset);
    if (variable == NO_INDEX)
        return NULL;
    uint64_t key = hash_combine((uint64_t)variable + 1, num_hash(offset)) | 1;
    StaticNode *node = map_get(&self->by_place, key);
    if (!node) {
        node = ARENA_COPY(self->arena, StaticNode, &(StaticNode){.variable = variable}, 1);
        map_put(self->arena, &self->by_place, key, node);
        ARRAY_PUSH(self->arena, &self->nodes, node);
    }
    return node;
}

static void note_link(Statics *self, LinkList links, const Instruction *store) {
    const Expr *member = store->target;
    while (member->kind == EXPR_ELEMENT)
        member = member->operands[0];
    bool is_link = false;
    ARRAY_EACH (link, links)
        is_link |= member->kind == EXPR_MEMBER && expr_field(member) == link->field;
    StaticNode *holder = is_link ? node_at(self, member->operands[0]) : NULL;
    StaticNode *held = holder ? node_at(self, store->value) : NULL;
    if (!held)
        return;
    holder->onward++;
    ARRAY_PUSH(self->arena, &held->holders, holder);
}

/* For each variable, whether a node in it leads to a cycle; NULL if none does. */
static bool *find_cyclic(Arena *arena, const Code *code, LinkList links) {
    Statics self = {.arena = arena};
    ARRAY_EACH (store, code->functions.items[code->initialiser].instructions)
        if (store->operation == OP_ASSIGN)
            note_link(&self, links, store);
    ARRAY(StaticNode *) ends = {0};
    ARRAY_EACH (node, self.nodes)
        if (!(*node)->onward)
            ARRAY_PUSH(arena, &ends, *node);
    for (int i = 0; i < ends.count; i++) {
        const StaticNode *end = ends.items[i];
        ARRAY_EACH (holder, end->holders)
            if (!--(*holder)->onward)
                ARRAY_PUSH(arena, &ends, *holder);
    }
    if (ends.count == self.nodes.count)
        return NULL;
    bool *is_cyclic = ARENA_NEW(arena, bool, code->variables.count);
    ARRAY_EACH (node, self.nodes)
        is_cyclic[(*node)->variable] |= (*node)->onward > 0;
    return is_cyclic;
}

typedef struct {
    const bool *is_cyclic;
    int found;
} Search;

static void note_variable(void *context, const Expr *expr) {
    Search *self = context;
    if (expr->kind == EXPR_VARIABLE && self->is_cyclic[expr->index])
        self->found = expr->index;
}

static void mark_holders(const Code *code, bool *is_cyclic) {
    for (bool grows = true; grows;) {
        grows = false;
        ARRAY_EACH (store, code->functions.items[code->initialiser].instructions) {
            int holder = store->operation == OP_ASSIGN ? expr_root(store->target) : NO_INDEX;
            Search search = {is_cyclic, NO_INDEX};
            if (holder != NO_INDEX && !is_cyclic[holder])
                expr_visit(store->value, note_variable, &search);
            if (search.found != NO_INDEX)
                is_cyclic[holder] = grows = true;
        }
    }
}

const char *links_find_first_cycle(Arena *arena, const Code *code, LinkList links,
                                   const bool *functions) {
    bool *is_cyclic = find_cyclic(arena, code, links);
    if (!is_cyclic)
        return NULL;
    mark_holders(code, is_cyclic);
    bool *is_reached = ARENA_COPY(arena, bool, functions, code->functions.count);
    code_reach(code, is_reached);
    Search search = {is_cyclic, NO_INDEX};
    for (int i = 0; i < code->functions.count; i++)
        if (is_reached[i] && i != code->initialiser)
            ARRAY_EACH (instruction, code->functions.items[i].instructions)
                instruction_visit(instruction, note_variable, &search);
    return search.found == NO_INDEX ? NULL : code->variables.items[search.found].name;
}
