/* Symbolic execution of the graph, in the manner of acceleration driven clause learning (Frohn and
 * Giesl 2023). Each
 * cycle that a path closes is studied once: its recurrent sets become targets for all later visits
 * of the node, and its repetition becomes a shortcut. The arc that was tried least often is tried
 * next, so that no part of the graph starves. Walking, studying and concrete runs from the visits
 * get equal shares of the work. */
#include "integer/refute/refute.h"

#include "integer/refute/simulation.h"
#include "integer/refute/stem.h"
#include "integer/refute/visit.h"

enum {
    LONGEST_CYCLE = 256,
    MOST_VISITS_IN_CYCLE = 4,
    MOST_TARGETS_PER_VISIT = 8,
    MOST_VISITS_PER_TARGET = 8,
    SHORTEST_SIMULATION = 2000, /* in work */
    SIMULATION_WORK = 20,
    SHORTENING_WORK = 2000,
    HEAD_START = 1000,          /* over simulation, whose runs are longer */
    MOST_IDLE_SIMULATIONS = 64, /* once every path is explored */
    FINISHING_WORK = 3000 * WORK_PER_MILLISECOND,
};

/* The visits from which an arc is still to be tried. */
typedef struct {
    int oldest; /* those before it among the visits of the arc's node are done */
    Ints newer; /* the numbers of others that are done, in rising order */
    int tries;
    bool is_queued;
} Agenda;

typedef struct {
    Visits visits;
    ARRAY(Cycle *) targets; /* the promising cycles that start here */
} Site;

/* A cycle at the node of a visit. Without arcs it is still to be found, from `first` on. */
typedef struct {
    const Visit *visit;
    Ints arcs;
    int first;
    bool checks_pairs;
} Study;

typedef struct {
    ARRAY(Study) studies;
    int done;
    int64_t work;
} Queue;

/* The first queues are for cycles of 1, 2 to 3, 4 to 7 and more arcs; each gets its share. */
enum { QUEUE_LONG = 3, QUEUE_SHORTEST, QUEUE_FEASIBLE, QUEUE_COUNT };

typedef struct {
    Refuter refuter;
    Random random;
    Site *sites;     /* for each node */
    Agenda *agendas; /* for each arc */
    Ints heap;       /* of arcs */
    Visits visits;
    Map reached; /* by the hash of the node and the states */
    Queue queues[QUEUE_COUNT];
    Map queued; /* by the hash of a cycle's arcs */
    int simulation_count;
    const Counterexample *found;
} Explorer;

static bool comes_before(const Explorer *self, int a, int b) {
    int order = self->agendas[a].tries - self->agendas[b].tries;
    if (order == 0)
        order = refuter_arc_distance(&self->refuter, a) - refuter_arc_distance(&self->refuter, b);
    return order ? order < 0 : a < b;
}

static void enqueue(Explorer *self, int arc) {
    if (self->agendas[arc].is_queued)
        return;
    self->agendas[arc].is_queued = true;
    ARRAY_PUSH(self->refuter.arena, &self->heap, arc);
    int *heap = self->heap.items;
    int at = self->heap.count - 1;
    for (; at > 0 && comes_before(self, arc, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = arc;
}

static int dequeue(Explorer *self) {
    int *heap = self->heap.items;
    int first = heap[0];
    int last = heap[--self->heap.count];
    int at = 0;
    for (int child = 1; child < self->heap.count; child = 2 * at + 1) {
        if (child + 1 < self->heap.count && comes_before(self, heap[child + 1], heap[child]))
            child++;
        if (!comes_before(self, heap[child], last))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    self->agendas[first].is_queued = false;
    return first;
}

/* Looks among the first visits for one that enters the cases by a path shorter than `length`. */
static void shorten(Arena *arena, Explorer *self, RecurrentCases cases, int length,
                    const Visit **visit, const Num **state) {
    Refuter *refuter = &self->refuter;
    Budget *outer = refuter->budget;
    Budget part = budget_part(outer, SHORTENING_WORK);
    refuter->budget = &part;
    ARRAY_EACH (other, self->visits) {
        if ((*other)->length >= length || budget_is_used_up(&part))
            continue;
        const Num *entered = visit_state_in_cases(arena, refuter, *other, cases);
        if (entered) {
            *visit = *other;
            *state = entered;
            length = (*other)->length;
        }
    }
    refuter->budget = outer;
}

/* The visit reaches `state`, from which `later` leads into the cases. */
static void finish(Explorer *self, const Visit *visit, const Num *state, Hops later,
                   RecurrentCases cases) {
    Refuter *refuter = &self->refuter;
    Budget *turn = refuter->budget;
    Budget clock = refuter_extra_budget(refuter, FINISHING_WORK);
    refuter->budget = &clock;
    Arena *scratch = arena_new();
    const Num *given = state;
    shorten(scratch, self, cases, visit->length + later.count, &visit, &state);
    later.count = state == given ? later.count : 0;
    Hops reversed = {0};
    const Num *start = visit_trace_back(scratch, refuter, visit, state, &reversed);
    Hops hops = {0};
    for (int i = reversed.count - 1; i >= 0; i--)
        ARRAY_PUSH(scratch, &hops, reversed.items[i]);
    ARRAY_EXTEND(scratch, &hops, later);
    self->found = start ? stem_realize(refuter, start, hops, cases) : NULL;
    arena_delete(scratch);
    refuter->budget = turn;
    budget_spend(turn, clock.spent);
}

static void try_cycle(Explorer *self, const Visit *visit, Cycle *cycle) {
    Entry entry;
    if (!self->found && cycle_enter(&self->refuter, cycle, &visit->reach, &entry))
        finish(self, visit, entry.state, (Hops){0}, entry.cases);
}

static void plan_study(Explorer *self, const Visit *visit, Ints arcs) {
    Arena *arena = self->refuter.arena;
    uint64_t hash = hash_bytes(0, arcs.items, (size_t)arcs.count * sizeof(int));
    if (!arcs_are_recurrent(&self->refuter, arcs) || map_get(&self->queued, hash))
        return;
    map_put(arena, &self->queued, hash, visit);
    int queue = 0;
    while (queue < QUEUE_LONG && arcs.count >= 2 << queue)
        queue++;
    arcs.items = ARENA_COPY(arena, int, arcs.items, arcs.count);
    ARRAY_PUSH(arena, &self->queues[queue].studies, (Study){.visit = visit, .arcs = arcs});
}

/* The queue with studies that has had the least work, or NULL. */
static Queue *next_queue(Explorer *self) {
    Queue *best = NULL;
    for (Queue *queue = self->queues; queue < self->queues + QUEUE_COUNT; queue++)
        if (queue->done < queue->studies.count && (!best || queue->work < best->work))
            best = queue;
    return best;
}

/* A new target is tried from the visit that suggested it, and from the latest ones of its node. */
static void study(Explorer *self, Queue *queue) {
    Refuter *refuter = &self->refuter;
    int64_t spent = refuter->budget->spent;
    Study task = queue->studies.items[queue->done++];
    Cycle *cycle = task.arcs.count > 0 ? cycle_find(refuter, task.arcs)
                                       : cycle_through(refuter, task.first, task.checks_pairs);
    if (task.arcs.count == 0 && !task.checks_pairs && !cycle->can_repeat) {
        task.checks_pairs = true;
        ARRAY_PUSH(refuter->arena, &self->queues[QUEUE_FEASIBLE].studies, task);
    }
    if (cycle && !cycle->is_target && cycle_is_promising(refuter, cycle)) {
        Site *site = &self->sites[task.visit->node];
        cycle->is_target = true;
        ARRAY_PUSH(refuter->arena, &site->targets, cycle);
        try_cycle(self, task.visit, cycle);
        for (int i = 1; i <= site->visits.count && i <= MOST_VISITS_PER_TARGET; i++)
            if (site->visits.items[site->visits.count - i] != task.visit)
                try_cycle(self, site->visits.items[site->visits.count - i], cycle);
    }
    queue->work += refuter->budget->spent - spent;
}

/* The oldest targets are the shortest; of the others, a sample has to do. */
static void try_targets(Explorer *self, const Visit *visit) {
    const Site *site = &self->sites[visit->node];
    for (int i = 0; i < site->targets.count && i < MOST_TARGETS_PER_VISIT; i++) {
        bool is_sampled =
            site->targets.count > MOST_TARGETS_PER_VISIT && i >= MOST_TARGETS_PER_VISIT / 2;
        int pick = is_sampled ? random_between(&self->random, i, site->targets.count - 1) : i;
        try_cycle(self, visit, site->targets.items[pick]);
    }
}

/* Puts the visit on the agenda, unless an earlier one reached the same states. */
static void schedule(Explorer *self, const Visit *visit) {
    Arena *arena = self->refuter.arena;
    uint64_t hash = visit_hash(visit);
    if (map_get(&self->reached, hash))
        return;
    map_put(arena, &self->reached, hash, visit);
    try_targets(self, visit);
    ARRAY_PUSH(arena, &self->visits, visit);
    ARRAY_PUSH(arena, &self->sites[visit->node].visits, visit);
    ARRAY_EACH (arc, self->refuter.leaving[visit->node])
        enqueue(self, *arc);
}

/* Schedules the rounds that may follow one of the cycle, which leads from `before` to `visit`.
 * False if a shortcut reaches all that the visit does. */
static bool accelerate(Explorer *self, const Visit *before, const Visit *visit, Ints arcs) {
    Refuter *refuter = &self->refuter;
    if (refuter->domain != DOMAIN_INTEGERS || !refuter_uses(refuter, METHOD_ACCELERATION))
        return true;
    for (const Visit *at = visit; at != before; at = at->parent)
        if (!refuter_arc(refuter, at->arc)->is_linear)
            return true;
    const Cycle *cycle = cycle_find(refuter, arcs);
    if (!cycle->can_repeat || visit_ends_with(before, cycle))
        return !cycle->can_repeat || !cycle->is_translation;
    const Visit *later = visit_by_shortcut(refuter, visit, cycle);
    if (later)
        schedule(self, later);
    return true;
}

/* Takes note of the cycles that end with the visit: the shortest ones, and the one since its arc
 * was last taken. False if the visit is needless. */
static bool close_cycles(Explorer *self, const Visit *visit) {
    int numbers[LONGEST_CYCLE];
    int returns = 0;
    bool has_repeated = false;
    const Visit *at = visit;
    for (int length = 1; at->parent && !at->shortcut && length <= LONGEST_CYCLE; length++) {
        numbers[LONGEST_CYCLE - length] = at->arc;
        at = at->parent;
        bool repeats = !has_repeated && at->parent && !at->shortcut && at->arc == visit->arc;
        has_repeated |= repeats;
        if (at->node != visit->node || (returns >= MOST_VISITS_IN_CYCLE && !repeats))
            continue;
        Ints arcs = {numbers + LONGEST_CYCLE - length, length, length};
        plan_study(self, visit, arcs);
        if (returns++ == 0 && !accelerate(self, at, visit, arcs))
            return false;
    }
    return true;
}

/* The oldest and the newest visit take turns: one finds short paths, the other long ones. */
static const Visit *next_parent(Explorer *self, int arc) {
    Agenda *agenda = &self->agendas[arc];
    Visits visits = self->sites[refuter_arc(&self->refuter, arc)->from].visits;
    int newest = visits.count - 1;
    int pick = agenda->oldest;
    if (agenda->tries++ % 2 && newest > pick &&
        (agenda->newer.count == 0 || ARRAY_LAST(agenda->newer) < newest))
        ARRAY_PUSH(self->refuter.arena, &agenda->newer, pick = newest);
    else
        agenda->oldest++;
    while (agenda->newer.count > 0 && agenda->newer.items[0] == agenda->oldest) {
        agenda->newer =
            (Ints){agenda->newer.items + 1, agenda->newer.count - 1, agenda->newer.capacity - 1};
        agenda->oldest++;
    }
    if (agenda->oldest < visits.count)
        enqueue(self, arc);
    return visits.items[pick];
}

static void walk(Explorer *self) {
    Refuter *refuter = &self->refuter;
    int arc = dequeue(self);
    const Visit *parent = next_parent(self, arc);
    if (self->agendas[arc].tries == 1 && refuter_arc_distance(refuter, arc) == 0)
        ARRAY_PUSH(refuter->arena, &self->queues[QUEUE_SHORTEST].studies,
                   (Study){.visit = parent, .first = arc});
    const Visit *visit = visit_by_arc(refuter, parent, arc);
    if (visit && close_cycles(self, visit) && !self->found)
        schedule(self, visit);
}

static void simulate(Explorer *self) {
    Refuter *refuter = &self->refuter;
    static const int centres[4][2] = {{0, 0}, {100, 200}, {-12, 12}, {0, 3}};
    int number = self->simulation_count++;
    Budget *turn = refuter->budget;
    Budget part =
        budget_part(turn, SHORTEST_SIMULATION + budget_work_left(turn) / (number % 4 ? 16 : 3));
    refuter->budget = &part;
    budget_spend(&part, SIMULATION_WORK);
    const Visit *visit =
        number % 3 ? ARRAY_LAST(self->visits)
                   : self->visits.items[random_between(&self->random, 0, self->visits.count - 1)];
    Arena *scratch = arena_new();
    Simulation simulation = {
        .node = visit->node,
        .state = visit_pick_state(scratch, refuter, visit, &self->random, centres[number % 4][0],
                                  centres[number % 4][1]),
        .seed = number ? random_next(&self->random) : 0,
        .choices = number % 5 < 3 ? (uint64_t)(number % 5 == 1 ? SEED_LARGE : SEED_SMALL)
                                  : random_next(&self->random)};
    Hops run;
    RecurrentCases cases;
    if (simulation.state && simulation_run(scratch, refuter, simulation, &run, &cases))
        finish(self, visit, simulation.state, run, cases);
    arena_delete(scratch);
    refuter->budget = turn;
}

typedef enum { TASK_STUDY, TASK_WALK, TASK_SIMULATE, TASK_NONE } Task;

static void search(Explorer *self) {
    Budget *budget = self->refuter.budget;
    int64_t work[TASK_NONE] = {[TASK_SIMULATE] = HEAD_START};
    for (int idle = 0; !self->found && !budget_is_used_up(budget);) {
        Queue *queue = next_queue(self);
        bool is_ready[TASK_NONE] = {queue, self->heap.count > 0,
                                    refuter_uses(&self->refuter, METHOD_SIMULATION) &&
                                        idle < MOST_IDLE_SIMULATIONS};
        Task task = TASK_NONE;
        for (Task other = 0; other < TASK_NONE; other++)
            if (is_ready[other] && (task == TASK_NONE || work[other] < work[task]))
                task = other;
        int64_t spent = budget->spent;
        if (task == TASK_STUDY)
            study(self, queue);
        else if (task == TASK_WALK)
            walk(self);
        else if (task == TASK_SIMULATE)
            simulate(self);
        else
            return;
        work[task] += budget->spent - spent;
        idle += task == TASK_SIMULATE && self->heap.count == 0;
    }
}

const struct Counterexample *refute(Arena *arena, Budget *budget, Log *log, const Options *options,
                                    const Graph *graph, int effort) {
    Explorer self = {.refuter = refuter_new(arena, budget, log, options, graph),
                     .random = {(uint64_t)effort}};
    Refuter *refuter = &self.refuter;
    refuter->effort = effort;
    self.sites = ARENA_NEW(refuter->arena, Site, graph->nodes.count);
    self.agendas = ARENA_NEW(refuter->arena, Agenda, graph->arcs.count);
    schedule(&self, visit_start(refuter));

    if (self.heap.count > 0)
        search(&self);
    log_step(log, "refutation: followed %d paths and %d runs, and found %s", self.visits.count,
             self.simulation_count, self.found ? "an infinite one" : "no infinite one");
    refuter_delete(refuter);
    return self.found;
}
