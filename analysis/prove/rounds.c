/* The system is copied into the layers 0 to n, and an edge into the head of a loop leads to the
 * next layer, if there is one. That changes no run, and leaves cycles only in layer n. If no run
 * gets there, the start is the one case of a proof. The checker decides that by a single formula,
 * whose size grows with the number of edges and not with that of the paths. */
#include "prove/rounds.h"

#include "check/verdict.h"
#include "integer/graph/skeleton.h"

enum { FEWEST_ROUNDS = 3, MOST_ROUNDS = 24, MOST_EDGES = 40000, FEWEST_PATHS = 1000 };
/* A run that goes on is soon found, and the more there are, the less hope is left. */
enum { WORK_FOR_FAILURES = 150 * WORK_PER_MILLISECOND };

typedef struct {
    Arena *arena;
    const Skeleton *skeleton;
    int last; /* layer */
    System system;
    int *numbers; /* from 1, for each old location in each layer */
    Ints origins; /* for each new location, its place in `numbers` */
    ARRAY(bool) is_cut;
} Layers;

static int location_in(Layers *self, int location, int layer) {
    const System *old = self->skeleton->system;
    int origin = layer * old->locations.count + location;
    if (!self->numbers[origin]) {
        Location copy = old->locations.items[location];
        copy.is_loop_head &= layer == self->last;
        ARRAY_PUSH(self->arena, &self->system.locations, copy);
        ARRAY_PUSH(self->arena, &self->origins, origin);
        ARRAY_PUSH(self->arena, &self->is_cut,
                   layer == self->last && self->skeleton->is_head[location]);
        self->numbers[origin] = self->origins.count;
    }
    return self->numbers[origin] - 1;
}

static Result write_out(Arena *arena, const Skeleton *skeleton, int rounds) {
    const System *old = skeleton->system;
    int count = old->locations.count;
    Layers self = {.arena = arena,
                   .skeleton = skeleton,
                   .last = rounds + 1,
                   .system = *old,
                   .numbers = ARENA_NEW(arena, int, (rounds + 2) * count)};
    self.system.locations = (__typeof__(self.system.locations)){0};
    self.system.edges = (__typeof__(self.system.edges)){0};
    self.system.start = location_in(&self, old->start, 0);
    for (int from = 0; from < self.origins.count; from++) {
        int layer = self.origins.items[from] / count;
        ARRAY_EACH (number, skeleton->edges_from[self.origins.items[from] % count]) {
            Edge edge = old->edges.items[*number];
            edge.from = from;
            edge.to = location_in(&self, edge.to,
                                  layer + (skeleton->is_head[edge.to] && layer < self.last));
            ARRAY_PUSH(arena, &self.system.edges, edge);
        }
    }
    Proof *proof = ARENA_NEW(arena, Proof, 1);
    proof->is_cut = self.is_cut.items;
    ARRAY_PUSH(arena, &proof->cases,
               (ProofCase){.location = self.system.start, .invariant = term_truth(true)});
    Result result = {.system = ARENA_COPY(arena, System, &self.system, 1), .proof = proof};
    ARRAY_EXTEND(arena, &result.assumptions, old->assumptions);
    return result;
}

bool system_has_many_paths(Arena *arena, const System *system) {
    return skeleton_new(arena, system).path_count >= FEWEST_PATHS;
}

Result prove_few_rounds(Arena *arena, Budget *budget, Log *log, const System *system) {
    Skeleton skeleton = skeleton_new(arena, system);
    int64_t spent = budget->spent;
    CheckOutcome outcome = CHECK_FAILED;
    for (int rounds = FEWEST_ROUNDS;
         outcome == CHECK_FAILED && rounds <= MOST_ROUNDS &&
         rounds * system->edges.count <= MOST_EDGES && budget->spent - spent < WORK_FOR_FAILURES;
         rounds += rounds / 2 + 1) {
        Result result = write_out(arena, &skeleton, rounds);
        Budget part = budget_part(budget, rounds == FEWEST_ROUNDS ? WORK_FOR_FAILURES
                                                                  : budget_work_left(budget));
        outcome = check_verdict(arena, &part, system->domain, &result);
        log_step(log, "within %d rounds: %s", rounds,
                 outcome == CHECK_PASSED   ? "all runs end"
                 : outcome == CHECK_FAILED ? "some run goes on"
                                           : "not decided");
        if (outcome == CHECK_PASSED)
            return result;
    }
    return (Result){0};
}
