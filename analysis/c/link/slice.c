#include "c/link/slice.h"

typedef struct {
    Arena *arena;
    const Linkage *linkage;
    const LinkNode *nodes;
    int count; /* of the nodes that are items */
    Mark *marks;
    bool is_whole;
    int64_t allowance;
    bool installs_handlers;
    bool starts_threads;
} Slicer;

typedef ARRAY(const Use) Uses;

static Uses uses_of(const Slicer *self, int index) {
    const LinkNode *node = &self->nodes[index];
    if (!node->item || !node->item->use_count)
        return (Uses){0};
    const Use *all = linkage_catalogue(self->linkage, node->member)->uses.items;
    return (Uses){all + node->item->first_use, node->item->use_count, 0};
}

static int target_of(const Slicer *self, int user, const Use *use) {
    return linkage_target(self->linkage, self->nodes[user].member, use->item);
}

/* False for a declaration, and for a definition that another one replaces. */
static bool may_run(const Slicer *self, int index) {
    const LinkNode *node = &self->nodes[index];
    return node->item && node->item->is_defined &&
           (node->target == index || !self->nodes[node->target].item || node->item->has_aliases);
}

/* A whole run needs its `main`, even with an unsupported operation. */
static bool can_keep(const Slicer *self, int index) {
    return self->nodes[index].item &&
           (!self->nodes[index].gap || (self->is_whole && index == self->linkage->main));
}

static int64_t cost_of(const Slicer *self, int index) {
    const LinkNode *node = &self->nodes[index];
    return node->member && node->item->is_function && !self->marks[index].is_kept ? node->item->size
                                                                                  : 0;
}

/* What the seeds lead to, the nearest first, as far as it fits in `*allowance`. */
static Ints follow(const Slicer *self, Ints seeds, int64_t *allowance) {
    bool *is_seen = ARENA_NEW(self->arena, bool, self->linkage->nodes.count);
    Ints open = {0};
    Ints found = {0};
    ARRAY_EXTEND(self->arena, &open, seeds);
    for (int next = 0; next < open.count; next++) {
        int index = open.items[next];
        if (is_seen[index] || !can_keep(self, index) || cost_of(self, index) > *allowance)
            continue;
        is_seen[index] = true;
        *allowance -= cost_of(self, index);
        ARRAY_PUSH(self->arena, &found, index);
        Uses uses = uses_of(self, index);
        ARRAY_EACH (use, uses)
            ARRAY_PUSH(self->arena, &open, target_of(self, index, use));
    }
    return found;
}

static void keep(Slicer *self, Ints nodes) {
    ARRAY_EACH (index, nodes)
        self->marks[*index].is_kept = true;
}

static void keep_from(Slicer *self, Ints seeds) {
    int64_t allowance = self->allowance;
    keep(self, follow(self, seeds, &allowance));
}

static void survey(Slicer *self) {
    for (int i = 0; i < self->count; i++) {
        const Item *item = self->nodes[i].item;
        self->installs_handlers |= item->installs_handlers;
        self->starts_threads |= item->starts_threads;
        int target = self->nodes[i].target;
        self->marks[target].is_handler |= item->is_handler && !may_run(self, i);
        self->marks[i].is_handler |= item->is_handler && may_run(self, i);
        Uses uses = uses_of(self, i);
        ARRAY_EACH (use, uses)
            if (use->kind == USE_ADDRESS && may_run(self, i))
                self->marks[target_of(self, i, use)].is_address_taken = true;
    }
}

/* The functions with loops have the first claim on the allowance. */
static void keep_subject(Slicer *self) {
    Ints with_loops = {0};
    Ints all = {0};
    ARRAY_PUSH(self->arena, &with_loops, self->linkage->project->members.items->code->initialiser);
    for (int i = 0; i < self->linkage->first_node[1]; i++) {
        if (!may_run(self, i))
            continue;
        ARRAY_PUSH(self->arena, &all, i);
        if (self->nodes[i].item->has_loop)
            ARRAY_PUSH(self->arena, &with_loops, i);
    }
    int64_t allowance = self->allowance;
    keep(self, follow(self, with_loops, &allowance));
    keep(self, follow(self, all, &allowance));
}

static Ints structors(const Slicer *self) {
    Ints found = {0};
    for (int i = 0; i < self->count; i++)
        if (self->nodes[i].item->is_structor &&
            self->linkage->presence[self->nodes[i].member] == PRESENCE_SURE)
            ARRAY_PUSH(self->arena, &found, i);
    return found;
}

/* A part of the way from `main` would say no more of the callers than none of it. */
static void keep_main(Slicer *self, bool is_needed) {
    Ints seeds = structors(self);
    ARRAY_PUSH(self->arena, &seeds, self->linkage->main);
    int64_t left = INT64_MAX;
    Ints found = follow(self, seeds, &left);
    ARRAY_EACH (index, found)
        is_needed |= !self->nodes[*index].member && self->nodes[*index].item->is_function;
    if (is_needed && INT64_MAX - left <= self->allowance)
        keep(self, found);
}

/* False if there are none. */
static bool keep_pointer_targets(Slicer *self) {
    bool calls_pointer = false;
    for (int i = 0; i < self->count; i++)
        calls_pointer |= self->marks[i].is_kept && self->nodes[i].item->calls_pointer;
    Ints seeds = {0};
    for (int i = 0; i < self->count && calls_pointer; i++)
        if (self->marks[i].is_address_taken && self->nodes[i].item->is_function &&
            i != self->linkage->main)
            ARRAY_PUSH(self->arena, &seeds, i);
    keep_from(self, seeds);
    return seeds.count > 0;
}

static bool starts_rivals(const Slicer *self, int index) {
    const Item *items = linkage_catalogue(self->linkage, self->nodes[index].member)->items.items;
    Uses uses = uses_of(self, index);
    ARRAY_EACH (use, uses)
        if (items[use->item].installs_handlers || items[use->item].starts_threads)
            return true;
    return false;
}

/* Whether it is start-up code, which has run before any function starts. */
static bool leads_to_main(const Slicer *self, int index) {
    int64_t allowance = INT64_MAX;
    return ints_find(follow(self, (Ints){&index, 1, 1}, &allowance), self->linkage->main) >= 0;
}

static bool is_rival(const Slicer *self, int index, bool has_main) {
    const Mark *mark = &self->marks[index];
    const LinkNode *node = &self->nodes[index];
    if (!node->item)
        return node->gap && mark->is_handler;
    if (!may_run(self, index))
        return node->item->installs_handlers || node->item->starts_threads ||
               node->item->sets_locale;
    if (node->item->is_library_hook)
        return true;
    if (mark->is_handler)
        return has_main || self->linkage->main == NO_INDEX || !leads_to_main(self, index);
    return mark->is_address_taken && ((self->installs_handlers && node->item->suits_signals) ||
                                      (self->starts_threads && node->item->suits_threads));
}

/* What may run beside the subject's code. A thread may have been cast from any type. */
static void keep_rivals(Slicer *self, bool has_main) {
    Ints seeds = {0};
    for (int i = 0; i < self->linkage->nodes.count; i++) {
        if (is_rival(self, i, has_main))
            self->marks[i].is_declared = true;
        Uses uses = self->starts_threads && may_run(self, i) && starts_rivals(self, i)
                        ? uses_of(self, i)
                        : (Uses){0};
        ARRAY_EACH (use, uses) {
            int target = target_of(self, i, use);
            self->marks[target].is_declared |= use->kind == USE_ADDRESS && may_run(self, target) &&
                                               self->nodes[target].item->is_function;
        }
    }
    for (int i = 0; i < self->count; i++)
        if (self->marks[i].is_declared && may_run(self, i))
            ARRAY_PUSH(self->arena, &seeds, i);
    keep_from(self, seeds);
    ARRAY_EXTEND(self->arena, &seeds, structors(self));
    keep_from(self, seeds);
}

static bool may_call(const Slicer *self, int caller, const bool *is_wanted, bool by_pointer) {
    Uses uses = uses_of(self, caller);
    ARRAY_EACH (use, uses)
        if (is_wanted[target_of(self, caller, use)])
            return true;
    return by_pointer && self->nodes[caller].item->calls_pointer;
}

/* The structs about which the files of the kept code have facts. */
static Tags tags_with_facts(const Slicer *self) {
    Tags found = {0};
    for (int i = 0, done = NO_INDEX; i < self->count; i++) {
        if (!self->marks[i].is_kept || self->nodes[i].member == done)
            continue;
        done = self->nodes[i].member;
        ARRAY_EACH (tag, linkage_catalogue(self->linkage, done)->tags) {
            bool is_new = tag->facts != 0;
            for (int k = 0; is_new && k < found.count; k++)
                is_new = found.items[k].facts != tag->facts ||
                         !digest_equal(found.items[k].name, tag->name);
            if (is_new)
                ARRAY_PUSH(self->arena, &found, *tag);
        }
    }
    return found;
}

/* For each node, whether it may have a duty of one of those facts. In a file that has the struct
 * but another project file, any may. */
static const bool *find_bearers(const Slicer *self) {
    bool *bears = ARENA_NEW(self->arena, bool, self->count);
    Tags stated = tags_with_facts(self);
    const int *first = self->linkage->first_node;
    for (int member = 0; stated.count && member < self->linkage->project->members.count; member++) {
        bool is_unaware = false;
        ARRAY_EACH (own, linkage_catalogue(self->linkage, member)->tags)
            ARRAY_EACH (tag, stated)
                is_unaware |= digest_equal(own->name, tag->name) && own->facts != tag->facts;
        for (int i = first[member]; i < first[member + 1]; i++)
            bears[i] = is_unaware || self->nodes[i].item->bears_on_facts;
    }
    return bears;
}

/* Code that may break what the subject's goals assume must not count as unseen, whatever it costs:
 * what bears on a fact, what calls a function of the subject that has a precondition, and likewise
 * for the preconditions of those. */
static void keep_duties(Slicer *self) {
    int count = self->linkage->nodes.count;
    bool *has_precondition = ARENA_NEW(self->arena, bool, count);
    bool *is_wanted = ARENA_NEW(self->arena, bool, count);
    bool *is_added = ARENA_NEW(self->arena, bool, count);
    for (int i = 0; i < self->count; i++)
        has_precondition[self->nodes[i].target] |= self->nodes[i].item->has_precondition;
    const bool *bears_on_facts = find_bearers(self);
    bool by_pointer = false;
    Ints added = {0};
    for (bool grows = true, has_wanted = false; grows;) {
        grows = false;
        for (int i = 0; i < self->count; i++) {
            if (is_added[i] || !may_run(self, i) || !can_keep(self, i) ||
                !(!self->nodes[i].member || bears_on_facts[i] ||
                  (has_wanted && may_call(self, i, is_wanted, by_pointer))))
                continue;
            is_added[i] = true;
            is_wanted[i] = has_precondition[i];
            grows |= is_wanted[i];
            has_wanted |= is_wanted[i];
            by_pointer |= is_wanted[i] && self->marks[i].is_address_taken;
            if (self->nodes[i].member)
                ARRAY_PUSH(self->arena, &added, i);
        }
    }
    keep(self, added);
    ARRAY_EACH (index, added)
        self->marks[*index].is_declared |= !self->nodes[*index].item->is_function;
    if (added.count)
        keep_from(self, added);
}

static bool is_left_out(const Slicer *self, int index) {
    return may_run(self, index) && !self->marks[index].is_kept;
}

/* Of a file with an unsupported operation, anything may be handed out. */
static void mark_all_of(Slicer *self, int member) {
    const int *first = &self->linkage->first_node[member];
    for (int i = first[0]; i < first[1]; i++) {
        Mark *mark = &self->marks[self->nodes[i].target];
        mark->is_handed_out = mark->is_named_outside = true;
    }
}

static void mark_uses_outside(Slicer *self) {
    for (int i = 0; i < self->count; i++) {
        if (!is_left_out(self, i))
            continue;
        if (self->nodes[i].item->is_opaque)
            mark_all_of(self, self->nodes[i].member);
        Uses uses = uses_of(self, i);
        ARRAY_EACH (use, uses) {
            Mark *mark = &self->marks[target_of(self, i, use)];
            mark->is_named_outside = true;
            mark->is_written_outside |= use->kind == USE_WRITE;
            mark->is_handed_out |= use->kind == USE_ADDRESS;
        }
    }
}

/* A program may be closed although a handler or a table leads to code that is left out. What that
 * calls has callers besides `main`. */
static void mark_calls_beside_main(Slicer *self) {
    bool *is_seen = ARENA_NEW(self->arena, bool, self->linkage->nodes.count);
    Ints open = {0};
    for (int i = 0; i < self->count; i++)
        if (is_left_out(self, i) && self->nodes[i].item->is_function &&
            (self->marks[i].is_address_taken || self->marks[i].is_handler))
            ARRAY_PUSH(self->arena, &open, i);
    while (open.count) {
        int index = open.items[--open.count];
        Uses uses = is_seen[index] ? (Uses){0} : uses_of(self, index);
        is_seen[index] = true;
        ARRAY_EACH (use, uses) {
            int target = target_of(self, index, use);
            if (is_left_out(self, target))
                ARRAY_PUSH(self->arena, &open, target);
            else if (self->marks[target].is_kept && self->nodes[target].item->is_function)
                self->marks[target].is_handed_out |= target != self->linkage->main;
        }
    }
}

/* An exported function that is left out, `main` if that is one; or NO_INDEX. */
static int find_absentee(const Slicer *self) {
    int main = self->linkage->main;
    if (main != NO_INDEX && is_left_out(self, main))
        return main;
    for (int i = 0; i < self->count; i++)
        if (is_left_out(self, i) && self->nodes[i].item->is_function &&
            (self->nodes[i].item->is_exported || self->marks[i].is_address_taken))
            return i;
    return NO_INDEX;
}

static bool has_unknown_members(const Linkage *linkage) {
    for (int member = 1; member < linkage->project->members.count; member++)
        if (linkage->presence[member] && linkage_catalogue(linkage, member)->is_broken)
            return true;
    return linkage->project->has_other_sources;
}

Slice slice_of(const Linkage *linkage, bool is_whole) {
    Slicer self = {.arena = linkage->arena,
                   .linkage = linkage,
                   .nodes = linkage->nodes.items,
                   .count = linkage->first_node[linkage->project->members.count],
                   .marks = ARENA_NEW(linkage->arena, Mark, linkage->nodes.count),
                   .is_whole = is_whole,
                   .allowance = is_whole ? INT64_MAX : MOST_LINKED_INSTRUCTIONS};
    int main = linkage->main;
    survey(&self);
    keep_subject(&self);
    if (main != NO_INDEX && (is_whole || !linkage->project->other_language))
        keep_main(&self, is_whole);
    keep_rivals(&self, main != NO_INDEX && self.marks[main].is_kept);
    keep_duties(&self);
    if (keep_pointer_targets(&self))
        keep_duties(&self);
    Slice slice = {self.marks, main != NO_INDEX && self.marks[main].is_kept, false};
    if (slice.has_main)
        keep_rivals(&self, true);
    mark_uses_outside(&self);
    if (slice.has_main)
        mark_calls_beside_main(&self);
    int absentee = find_absentee(&self);
    /* It stands for all the code beside which a thread runs. */
    if (absentee != NO_INDEX && self.starts_threads)
        self.marks[absentee].is_declared = true;
    slice.has_company = absentee != NO_INDEX || has_unknown_members(linkage);
    return slice;
}
