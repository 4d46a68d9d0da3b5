#include "c/search/trial.h"

#include "c/run/memory.h"
#include "c/search/marks.h"

enum {
    MOST_INSTRUCTIONS = 40000,
    MOST_DECISIONS = 2000,
    MOST_MARKED_VISITS = 12,
    MOST_SHADOWED_VISITS = 40,
    LONGEST_SOLVED_ROUND = 4, /* in visits */
    MOST_LEADS_FOR_TURN = 3,
    MOST_IDLE_TURNS = 80, /* of one scan in the stem, over values that nobody has chosen */
};

/* What a lead costs: a round that would repeat comes first, then other ways through the first
 * rounds, and then other ways to the head, by their distance from it. */
enum { COST_OF_ROUND = 2, COST_OF_STRETCH = 6, COST_OF_STEM = 8, COST_OF_MISS = 10 };
enum { COST_OF_BRANCH = 2, MOST_COST_OF_DISTANCE = 40, MOST_COST_OF_AGE = 6 };

/* A visit of the head that the run has not left since. */
typedef struct {
    int number; /* from 1 */
    int depth;
    Marks marks;
    int first_decided;
    int first_turn;
    int first_kept;
} Visit;

/* A lead whose cost is known once the run is over. */
typedef struct {
    Lead lead;
    int round;         /* the visits before the one that it follows; NO_INDEX outside the target */
    int distance;      /* of where it leads, if that is known */
    bool is_ruled_out; /* an earlier decision has had the same condition */
} Draft;

typedef struct {
    Arena *arena; /* for what is dropped after the run */
    Stage *stage;
    Machine *machine;
    Player player;
    Shadows shadows;
    int64_t first_time;
    int most_turns;
    Trial trial;
    Demands demands;
    int first_own; /* among those kept, the first since the target's function was called */
    ARRAY(Draft) drafts;
    Map turn_counts; /* from a turn to the int of the drafts that it has */
    uint64_t way;
    ARRAY(uint64_t) turns;
    Ints decided;
    int ordinal; /* of the decision within its instruction */
    int least_distance;
    int visit_count;
    int round;
    ARRAY(Visit) visits;
    /* Of the visits that have no marks: from a hash of what is relevant to the visit's int. */
    Spots relevant;
    Map states;
} Runner;

/* The lead shares the demands so far, whose items never change. */
static void suggest(Runner *self, Ints wanted, uint64_t turn, Draft draft) {
    int *count = map_get(&self->turn_counts, turn);
    if (!count)
        map_put(self->arena, &self->turn_counts, turn, count = ARENA_NEW(self->arena, int, 1));
    if (self->machine->instruction_count < self->first_time)
        return;
    if (*count >= self->most_turns && !self->visits.count && !draft.is_ruled_out)
        machine_fail(self->machine, STATUS_DISCARDED);
    if ((*count)++ >= MOST_LEADS_FOR_TURN + (draft.round != NO_INDEX))
        return;
    draft.lead.demands = self->demands;
    draft.lead.demands.wanted = wanted;
    ARRAY_UNSHARE(self->stage->arena, draft.lead.demands.wanted);
    draft.lead.turn = turn;
    draft.lead.way = hash_bytes(self->way, wanted.items, (size_t)wanted.count * sizeof(int));
    draft.lead.time = self->machine->instruction_count;
    ARRAY_PUSH(self->arena, &self->drafts, draft);
}

static Draft draft_here(const Runner *self) {
    return (Draft){.round = self->visits.count ? self->round : NO_INDEX, .distance = NO_INDEX};
}

/* A timeout that has just expired would expire a round later if it were a little longer. So one
 * that is an input is made as long as it can be. */
static void prolong(Runner *self, int other, uint64_t turn) {
    Circuit *circuit = &self->stage->circuit;
    Gate test = *circuit_gate(circuit, other);
    if (test.kind == GATE_EQUAL)
        test = *circuit_gate(circuit, test.operands[0]);
    for (int side = 0; side < 2 && (test.kind == GATE_LESS || test.kind == GATE_AT_MOST); side++) {
        Gate bound = *circuit_gate(circuit, test.operands[side]);
        if (bound.kind != GATE_INPUT || bound.sort.digits)
            continue;
        int wanted[] = {other, circuit_operate(circuit, GATE_AT_MOST,
                                               circuit_integer(circuit, bound.sort.high),
                                               test.operands[side])};
        suggest(self, (Ints){wanted, 2, 2}, hash_combine(turn, (uint64_t)side),
                (Draft){.lead.cost = -COST_OF_STEM, .round = self->round, .distance = NO_INDEX});
    }
}

/* The known number that the gate demands something to equal; 0 if there is none. */
static uint64_t demanded_number(const Circuit *circuit, int number) {
    for (bool holds = true;; holds = !holds) {
        const Gate *gate = circuit_gate(circuit, number);
        if (gate->kind != GATE_EQUAL)
            return 0;
        int side = circuit_gate(circuit, gate->operands[0])->kind == GATE_CONSTANT;
        const Gate *known = circuit_gate(circuit, gate->operands[!side]);
        if (known->kind != GATE_CONSTANT || known->sort.low)
            return holds && known->kind == GATE_CONSTANT ? (uint64_t)known->sort.low : 0;
        number = gate->operands[side];
    }
}

/* The library matches a literal in one loop, yet each character is a step forward and no repeat. */
static uint64_t turn_towards(const Runner *self, uint64_t turn, int wanted) {
    bool is_in_library =
        machine_instruction(self->machine) != machine_own_instruction(self->machine);
    uint64_t character = is_in_library ? demanded_number(&self->stage->circuit, wanted) : 0;
    return character ? hash_combine(turn, character) : turn;
}

static void decide(void *context, Machine *machine, Datum condition, DecisionKind kind) {
    Runner *self = context;
    Stage *stage = self->stage;
    bool truth = condition.number != 0;
    uint64_t place = hash_combine(hash_combine(map_key(machine_instruction(machine)),
                                               map_key(machine_own_instruction(machine))),
                                  (uint64_t)self->ordinal++);
    if (self->visits.count && kind != DECISION_HOPED) {
        ARRAY_PUSH(self->arena, &self->decided, condition.shadow);
        ARRAY_PUSH(self->arena, &self->turns, hash_combine(place, truth));
    }
    int fails = circuit_not(&stage->circuit, shadow_gate(&self->shadows, condition));
    int holds = circuit_not(&stage->circuit, fails);
    int taken = truth ? holds : fails;
    int other = truth ? fails : holds;
    if (!taken || circuit_gate(&stage->circuit, taken)->kind == GATE_CONSTANT)
        return;
    Ints *list = kind >= DECISION_PREFERRED ? &self->demands.preferred : &self->demands.kept;
    machine->work += list->count / WORK_FOR_UNIT;
    if (ints_find(*list, taken) >= 0) {
        if (kind == DECISION_BRANCH && !self->visit_count)
            suggest(self, (Ints){&other, 1, 1}, hash_combine(place, !truth),
                    (Draft){.round = NO_INDEX, .distance = NO_INDEX, .is_ruled_out = true});
        return;
    }
    if (kind == DECISION_BRANCH && self->player.first_tick && self->visits.count && !self->round)
        prolong(self, other, place);
    if (kind == DECISION_BRANCH || !truth) {
        suggest(self, (Ints){&other, 1, 1}, turn_towards(self, hash_combine(place, !truth), other),
                draft_here(self));
        self->way = hash_bytes(self->way, &taken, sizeof taken);
        ARRAY_PUSH(stage->arena, &self->trial.ways, self->way);
    }
    ARRAY_PUSH(stage->arena, list, taken);
}

static int made_up_origin(Machine *machine, Datum pointer) {
    const Object *object = memory_object(machine, pointer);
    return object && object->kind == OBJECT_MADE_UP ? object->origin : NO_INDEX;
}

/* A pointer that is tested may be null, and one that is compared with another may share its object.
 * Records do not: the links between them might then form a cycle. */
static void meet(void *context, Machine *machine, Datum a, Datum b, bool is_equality) {
    Runner *self = context;
    ARRAY_PUSH(self->arena, &self->decided, a.shadow);
    ARRAY_PUSH(self->arena, &self->decided, b.shadow);
    int first = made_up_origin(machine, a);
    int second = made_up_origin(machine, b);
    if (first == NO_INDEX || second == NO_INDEX) {
        Datum other = first == NO_INDEX ? a : b;
        if (first != second && (datum_is_null(other) || datum_is_zero(other)))
            player_offer(&self->player, machine, first == NO_INDEX ? second : first, POINTER_NULL);
        return;
    }
    int later = a.object > b.object ? first : second;
    if (!is_equality || stage_source(self->stage, later)->choice.type->target->kind != TYPE_RECORD)
        player_offer(&self->player, machine, later, POINTER_INTO + first + second - later);
    if (!is_equality)
        machine_fail(machine, STATUS_DISCARDED);
}

static Datum choose(void *context, Machine *machine, const Choice *choice) {
    Runner *self = context;
    Datum value = player_choose(&self->player, machine, choice);
    if (machine->world->shadows && value.kind == DATUM_POINTER && !value.shadow)
        value = shadow_attach(&self->shadows, value, (Shadow){0});
    ARRAY_EACH (visit, self->visits)
        if (machine->world->shadows)
            marks_add_chosen(&visit->marks, machine, choice, value);
    return value;
}

/* A counter may come back to where it was by wrapping around. So each bound that the round has
 * compared with a known number is made to exceed a byte, and half of its own range. */
static void stretch(Runner *self, const Visit *visit) {
    Circuit *circuit = &self->stage->circuit;
    for (int i = visit->first_kept; i < self->demands.kept.count; i++) {
        Gate test = *circuit_gate(circuit, self->demands.kept.items[i]);
        if (test.kind == GATE_EQUAL)
            test = *circuit_gate(circuit, test.operands[0]);
        if (test.kind != GATE_LESS && test.kind != GATE_AT_MOST)
            continue;
        int side = circuit_gate(circuit, test.operands[0])->kind == GATE_CONSTANT;
        Sort sort = circuit_gate(circuit, test.operands[side])->sort;
        Wide least[] = {UINT8_MAX + 1, sort.high / 2 + 2, sort.high};
        if (circuit_gate(circuit, test.operands[!side])->kind != GATE_CONSTANT || sort.high <= 2)
            continue;
        for (size_t k = sort.high < least[0]; k < sizeof least / sizeof *least; k++) {
            int wanted = circuit_operate(circuit, GATE_AT_MOST, circuit_integer(circuit, least[k]),
                                         test.operands[side]);
            suggest(self, (Ints){&wanted, 1, 1}, (uint64_t)wanted,
                    (Draft){.lead.cost = COST_OF_STRETCH + (int)k, .distance = NO_INDEX});
        }
    }
}

static void keep_own_demands(Runner *self) {
    for (int i = self->first_own; i < self->demands.kept.count; i++)
        ARRAY_PUSH(self->stage->arena, &self->trial.lasso.demands, self->demands.kept.items[i]);
}

static void close_lasso(Runner *self, const Visit *visit, int stem_visits, Ints equations) {
    Arena *arena = self->stage->arena;
    Lasso *lasso = &self->trial.lasso;
    lasso->stem_visits = stem_visits;
    lasso->round_visits = self->visit_count - stem_visits;
    keep_own_demands(self);
    ARRAY_EXTEND(arena, &lasso->demands, equations);
    for (int i = visit->first_turn; i < self->turns.count; i++)
        ARRAY_PUSH(arena, &lasso->turns, self->turns.items[i]);
}

static void compare_with(Runner *self, const Visit *visit, int length) {
    Ints decided = {self->decided.items + visit->first_decided,
                    self->decided.count - visit->first_decided, 0};
    Recurrence recurrence = marks_compare(&visit->marks, self->machine, decided);
    if (recurrence.relevant.count > self->relevant.count)
        self->relevant = recurrence.relevant;
    uint64_t turn = hash_bytes(0, self->turns.items + visit->first_turn,
                               (size_t)(self->turns.count - visit->first_turn) * sizeof turn);
    if (recurrence.is_same)
        close_lasso(self, visit, visit->number, recurrence.equations);
    else if (!recurrence.is_impossible)
        suggest(self, recurrence.equations, turn,
                (Draft){.lead.cost = length - COST_OF_STEM,
                        .round = self->round,
                        .distance = NO_INDEX});
    else if (!self->round)
        stretch(self, visit);
}

static void compare_by_hash(Runner *self) {
    const Visit *visit = &ARRAY_LAST(self->visits);
    uint64_t state = spots_hash(self->relevant, self->machine);
    const int *earlier = map_get(&self->states, state);
    if (earlier)
        close_lasso(self, visit, *earlier, (Ints){0});
    map_put(self->arena, &self->states, state, ARENA_COPY(self->arena, int, &self->visit_count, 1));
}

static void visit_head(Runner *self) {
    Machine *machine = self->machine;
    int depth = machine->frames.count;
    self->visit_count++;
    self->least_distance = 0;
    bool is_marked = machine->world->shadows && self->visit_count <= MOST_MARKED_VISITS;
    bool is_first = !self->visits.count;
    for (int length = 1; is_marked && length <= self->visits.count &&
                         length <= LONGEST_SOLVED_ROUND && !self->trial.lasso.round_visits;
         length++) {
        const Visit *visit = &self->visits.items[self->visits.count - length];
        if (target_closes_round(self->stage->target, visit->depth, depth))
            compare_with(self, visit, length);
    }
    if (!is_marked && !is_first)
        compare_by_hash(self);
    self->round = is_first ? 0 : self->round + 1;
    if (is_marked || is_first)
        ARRAY_PUSH(self->arena, &self->visits,
                   (Visit){self->visit_count, depth, is_marked ? marks_new(machine) : (Marks){0},
                           self->decided.count, self->turns.count, self->demands.kept.count});
    self->player.is_within_target = true;
}

static bool is_compound(const Expr *condition) {
    while (condition->kind == EXPR_NOT || condition->kind == EXPR_CONVERT)
        condition = condition->operands[0];
    return condition->kind >= EXPR_AND && condition->kind <= EXPR_CHOOSE;
}

/* The latest lead takes the other side of the branch that was just executed. */
static void aim_latest(Runner *self, const Instruction *branch) {
    const Target *target = self->stage->target;
    const Machine *machine = self->machine;
    Draft *draft = &ARRAY_LAST(self->drafts);
    int other = ARRAY_LAST(machine->frames).next == branch->jump.label
                    ? branch->cases.items[0].jump.label
                    : branch->jump.label;
    draft->distance = target_distance(target, machine, other);
    if (self->visits.count && ARRAY_LAST(self->visits).depth == machine->frames.count &&
        !target_contains(target, other))
        draft->round = NO_INDEX;
    if (draft->distance >= OUT_OF_REACH)
        self->drafts.count--;
}

/* False once the run cannot get to the head any more. */
static bool advance(Runner *self) {
    const Target *target = self->stage->target;
    Machine *machine = self->machine;
    const Instruction *step = machine_instruction(machine);
    int depth = machine->frames.count;
    int draft_count = self->drafts.count;
    self->ordinal = 0;
    machine_step(machine);
    if (machine->status == STATUS_UNDECIDED)
        player_guess(&self->player, machine);
    if (machine->status != STATUS_RUNNING)
        return false;
    if (step_has_called_unseen(machine, step, depth))
        self->player.unseen_call = step;
    if (step->operation == OP_BRANCH && machine->frames.count == depth &&
        self->drafts.count > draft_count && !is_compound(step->value))
        aim_latest(self, step);
    while (self->visits.count && target_is_left(target, machine, ARRAY_LAST(self->visits).depth)) {
        self->player.is_within_target = --self->visits.count;
        self->states = (Map){0};
    }
    if (machine->frames.count > depth && !self->visits.count &&
        ARRAY_LAST(machine->frames).function == target->function)
        self->first_own = self->demands.kept.count;
    if (target_is_visited(target, machine, depth))
        visit_head(self);
    if (step->operation != OP_BRANCH && step->operation != OP_SWITCH)
        return true;
    int distance = target_distance(target, machine, ARRAY_LAST(machine->frames).next);
    self->least_distance = distance < self->least_distance ? distance : self->least_distance;
    machine->work += depth;
    return distance < OUT_OF_REACH;
}

static int cost_of(const Runner *self, const Draft *draft, int age) {
    int cost = draft->lead.cost + (age < MOST_COST_OF_AGE ? age : MOST_COST_OF_AGE);
    if (self->visit_count)
        return cost + (draft->round == NO_INDEX ? COST_OF_STEM : COST_OF_ROUND * draft->round);
    int distance = draft->distance != NO_INDEX && draft->distance < self->least_distance
                       ? draft->distance
                       : self->least_distance;
    return cost + COST_OF_MISS +
           (COST_OF_BRANCH * distance < MOST_COST_OF_DISTANCE ? COST_OF_BRANCH * distance
                                                              : MOST_COST_OF_DISTANCE);
}

/* A run that has gone on for long may do so whatever its counters are. */
static void conclude(Runner *self) {
    if (!self->trial.lasso.round_visits && self->visits.count &&
        self->round > MOST_SHADOWED_VISITS && self->machine->status == STATUS_RUNNING) {
        self->trial.lasso.stem_visits = self->visit_count - self->round + MOST_SHADOWED_VISITS;
        self->trial.lasso.round_visits = 1;
        keep_own_demands(self);
    }
    Arena *arena = self->stage->arena;
    Script given = self->player.given;
    ARRAY_UNSHARE(arena, given);
    self->trial.lasso.script = given;
    for (int i = 0; i < self->drafts.count; i++) {
        const Draft *draft = &self->drafts.items[i];
        Lead lead = draft->lead;
        lead.is_pressing = draft->distance != NO_INDEX && draft->distance < self->least_distance;
        if (draft->is_ruled_out && !lead.is_pressing)
            continue;
        lead.script = given;
        lead.cost = cost_of(self, draft, self->drafts.count - 1 - i);
        ARRAY_PUSH(arena, &self->trial.leads, lead);
    }
}

Trial trial_run(Stage *stage, const Lead *lead) {
    Arena *arena = arena_new();
    Runner self = {
        .arena = arena,
        .stage = stage,
        .machine = machine_copy(stage->start),
        .player = player_new(arena, stage, lead->script),
        .shadows = {arena, &stage->circuit, .decide = decide, .meet = meet, .context = &self},
        .first_time = lead->time,
        .most_turns = MOST_IDLE_TURNS + lead->script.count + lead->fill.count,
        .least_distance = OUT_OF_REACH};
    World *world = &stage->world;
    self.player.fill = lead->fill;
    world->choose = choose;
    world->context = &self;
    world->shadows = &self.shadows;
    if (target_is_visited(stage->target, self.machine, 0))
        visit_head(&self);
    while (self.machine->status == STATUS_RUNNING && !self.trial.lasso.round_visits &&
           self.machine->instruction_count < MOST_INSTRUCTIONS && advance(&self))
        if (self.visit_count > MOST_SHADOWED_VISITS ||
            self.demands.kept.count + self.demands.preferred.count > MOST_DECISIONS)
            world->shadows = NULL;
    world->shadows = NULL;
    world->context = NULL;
    conclude(&self);
    budget_spend(world->budget, 1 + self.machine->work / WORK_FOR_UNIT);
    machine_delete(self.machine);
    arena_delete(arena);
    return self.trial;
}
