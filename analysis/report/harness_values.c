/* A witness's values as assignments. */
#include "base/dictionary.h"
#include "base/words.h"
#include "c/run/datum.h"
#include "report/harness.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 32, SHORTEST_STRING = 4, MOST_WITH_ZEROES = 24 };
enum { SPARE_BYTES = 4096, LARGEST_EXTERN = 1 << 28, MOST_PROGRAM_ARGUMENTS = 4096 };

/* The statements of `main`, or of one call of a stub. */
typedef struct {
    Harness *harness;
    Arena *arena;
    const Witness *witness;
    Ints givens;
    const OutsideCall *call;
    const Type *signature;
    Text text;
    Dictionary names;
    Map bases; /* from a supply's number, or the complement of a variable's */
    Ints supplies;
    Text furniture;
} Block;

static const Given *given_at(const Block *self, int position) {
    return &self->witness->givens.items[self->givens.items[position]];
}

static const CodeVariable *variable_at(const Block *self, int index) {
    return &self->harness->code->variables.items[index];
}

static const Base *base_at(const Block *self, int key) {
    return map_get(&self->bases, (uint64_t)key);
}

static void set_base(Block *self, int key, Base base) {
    map_put(self->arena, &self->bases, (uint64_t)key, ARENA_COPY(self->arena, Base, &base, 1));
}

static bool is_taken(const Block *self, const char *name, const Type *type) {
    const Code *code = self->harness->code;
    ARRAY_EACH (index, code->statics)
        if (variable_at(self, *index)->is_global && !strcmp(variable_at(self, *index)->name, name))
            return true;
    ARRAY_EACH (function, code->functions)
        if (!function->is_library && !strcmp(function->name, name))
            return true;
    return dictionary_get(&self->names, name, strlen(name)) ||
           (type->name && !strcmp(type->name, name));
}

/* `list->next` gives `list_next`. */
static const char *new_name(Block *self, const char *like, const Type *type) {
    Text text = {.arena = self->arena};
    for (const char *at = strrchr(like, ')') ? strrchr(like, ')') : like; *at; at++)
        if (c_is_name_character(*at))
            text_format(&text, text.length && strchr(">.[", at[-1]) ? "_%c" : "%c", *at);
    const char *stem = text_string(&text);
    if (!text.length || text.length > LONGEST_NAME || isdigit((unsigned char)*stem) ||
        (!isalpha((unsigned char)*like) && !strchr(stem, '_')))
        stem = "object";
    const char *name = stem;
    for (int copy = 2; is_taken(self, name, type); copy++)
        name = arena_format(self->arena, "%s_%d", stem, copy);
    dictionary_put(self->arena, &self->names, name, strlen(name), self);
    return name;
}

/* What a `void *` leads to is what the run takes it for. */
static const Type *type_of_supply(const Block *self, int number) {
    const Type *type = self->witness->supplies.items[number].type;
    ARRAY_EACH (given, self->witness->givens) {
        int64_t bit = 0;
        const Type *record =
            type->kind == TYPE_VOID && given->holder == number ? place_record(given, &bit) : NULL;
        if (record && bit / 8 == given->choice.pointer.number)
            return record;
    }
    return type;
}

static bool is_read_before_start(const Block *self, int supply) {
    ARRAY_EACH (given, self->witness->givens)
        if (given->holder == supply && given->choice.pointer.number < 0)
            return true;
    return false;
}

/* Otherwise a stub may give the same object in each round, and memory does not run out. */
static bool cycle_frees(const Block *self) {
    ARRAY_EACH (call, self->witness->calls)
        if (call->is_in_cycle && call->function != NO_INDEX &&
            harness_lists("free realloc fclose",
                          self->harness->code->functions.items[call->function].name))
            return true;
    return false;
}

static const char *declare_supply(Block *self, int number, const char *like) {
    Arena *arena = self->arena;
    const Type *type = type_of_supply(self, number);
    const char *name = new_name(self, like, type);
    const char *object = harness_object(self->harness, type);
    if (is_read_before_start(self, number))
        object = arena_format(arena, "(void *)((char *)%s + DWINDLE_ROOM / 2)", object);
    const char *declaration = c_pointer_declaration(arena, type, name);
    if (self->call && self->call->is_in_cycle && !cycle_frees(self))
        text_format(&self->text, "    static %s;\n    if (!%s)\n        %s = %s;\n", declaration,
                    name, name, object);
    else
        text_format(&self->text, "    %s = %s;\n", declaration, object);
    if (self->harness->is_shared[number]) {
        text_format(&self->harness->declarations, "static void *dwindle_shared_%d;\n", number);
        text_format(&self->text, "    dwindle_shared_%d = %s;\n", number, name);
    }
    set_base(self, number, (Base){name, c_can_spell(type) ? type : &VOID_TYPE, true, false});
    ARRAY_PUSH(arena, &self->supplies, number);
    return name;
}

static const char *function_of_supply(Block *self, int number, const char *like) {
    const char **name = &self->harness->stubs[number];
    bool is_called = false;
    ARRAY_EACH (call, self->witness->calls)
        is_called |= call->supply == number;
    if (is_called && !*name)
        *name =
            arena_format(self->arena, "dwindle_%s_%d", new_name(self, like, &VOID_TYPE), number);
    return *name ? arena_format(self->arena, "(void *)%s", *name)
                 : harness_using(self->harness, AID_NOTHING, "(void *)dwindle_nothing");
}

static bool starts_supply(const Block *self, const Given *given) {
    return given->target != NO_INDEX &&
           &self->witness->givens.items[self->witness->supplies.items[given->target].given] ==
               given;
}

static bool leads_to_code(const Block *self, const Given *given) {
    return given->target != NO_INDEX &&
           self->witness->supplies.items[given->target].type->kind == TYPE_FUNCTION;
}

/* Declares the object that it leads to, if that is new, with a name `like` this. */
static const char *value_of(Block *self, const Given *given, const char *like) {
    Arena *arena = self->arena;
    Datum value = given->value;
    if (value.kind == DATUM_FLOAT || datum_is_concrete(value))
        return c_number(arena, given->choice.type, value);
    if (value.kind == DATUM_POINTER && value.object == SPACE_CODE)
        return arena_format(
            arena, "(void *)%s",
            self->harness->code->functions.items[value.number - function_address(0)].name);
    if (given->target == NO_INDEX)
        return "0";
    if (leads_to_code(self, given))
        return function_of_supply(self, given->target, like);
    if (starts_supply(self, given))
        return declare_supply(self, given->target, like);
    const Base *base = base_at(self, given->target);
    int64_t bytes = (int64_t)value.number;
    if (base && bytes && base->type == given->choice.type->target && base->type->size > 0 &&
        bytes % base->type->size == 0)
        return arena_format(arena, "%s + %lld", base->text, (long long)(bytes / base->type->size));
    const char *start = base ? base->text : arena_format(arena, "dwindle_shared_%d", given->target);
    return bytes ? arena_format(arena, "(void *)%s", place_moved(arena, start, bytes)) : start;
}

/* The C library has these, whatever the source says. */
static bool is_extern(const CodeVariable *variable) {
    return variable->function == NO_INDEX && !variable->is_defined && !variable->is_library &&
           !harness_lists("stdin stdout stderr environ errno optarg optind opterr optopt",
                          variable->name);
}

static void note_named(void *context, const Expr *expr) {
    int *wanted = context;
    if (expr->kind == EXPR_VARIABLE && expr->index == *wanted)
        *wanted = NO_INDEX;
}

/* The source need not declare a variable that only the files linked with it use. */
static bool source_can_name(const Code *code, int variable) {
    if (!code->linked_files.count ||
        (!code->variables.items[variable].is_foreign && code->variables.items[variable].is_defined))
        return true;
    for (int i = 0; i < code->functions.count; i++)
        ARRAY_EACH (instruction, code->functions.items[i].instructions)
            if (i != code->initialiser && !code->functions.items[i].is_foreign)
                instruction_visit(instruction, note_named, &variable);
    return variable == NO_INDEX;
}

static Base extern_base(Arena *arena, const CodeVariable *variable) {
    const Type *type = variable->type;
    if (variable->is_global && !variable->is_const)
        return (Base){variable->name, type, false, false};
    return place_viewed(arena, arena_format(arena, "dwindle_for_%s", variable->name),
                        type->kind == TYPE_ARRAY ? type->target : type);
}

/* An argument leads to what it did before it was converted. */
static Base argument_base(const Block *self, int number) {
    const Expr *argument = self->call->site->arguments.items[number];
    while (argument->kind == EXPR_CONVERT && argument->operands[0]->type->kind == TYPE_POINTER)
        argument = argument->operands[0];
    const Type *type = argument->type->target;
    const Type *declared = self->signature->parameters.items[number];
    const char *name = arena_format(self->arena, "a%d", number + 1);
    return declared->target == type && c_can_spell(type) ? (Base){name, type, true, false}
                                                         : place_viewed(self->arena, name, type);
}

/* It has no text if the place cannot be named. `*bytes` is how far from it that is. */
static Base base_of(const Block *self, const Given *given, int64_t *bytes) {
    *bytes = (int64_t)given->choice.pointer.number;
    if (given->call != NO_INDEX && given->argument == NO_INDEX)
        return (Base){"result", self->signature->target, false, false};
    if (given->call != NO_INDEX) {
        *bytes -= (int64_t)self->call->arguments[given->argument].number;
        return argument_base(self, given->argument);
    }
    if (given->choice.pointer.kind == DATUM_POINTER &&
        given->choice.pointer.object == SPACE_ABSOLUTE) {
        const char *address =
            arena_format(self->arena, "(void *)%#llx", (unsigned long long)*bytes);
        *bytes = 0;
        return (Base){address, &VOID_TYPE, true, false};
    }
    const Base *known = given->holder != NO_INDEX     ? base_at(self, given->holder)
                        : given->variable != NO_INDEX ? base_at(self, ~given->variable)
                                                      : NULL;
    if (known || given->variable == NO_INDEX)
        return known ? *known : (Base){0};
    const CodeVariable *variable = variable_at(self, given->variable);
    if (!source_can_name(self->harness->code, given->variable))
        return (Base){0};
    return is_extern(variable)   ? extern_base(self->arena, variable)
           : variable->is_global ? (Base){variable->name, variable->type, false, false}
                                 : (Base){0};
}

static bool is_zero(Datum value) {
    return value.kind == DATUM_FLOAT ? value.real == 0
                                     : datum_is_zero(value) || datum_is_null(value);
}

static bool has_first_value(const Code *code, const Given *given) {
    const Expr *first = NULL;
    ARRAY_EACH (each, code->functions.items[code->initialiser].instructions)
        if (each->operation == OP_ASSIGN && expr_root(each->target) == given->variable)
            first = each->value;
    if (!first)
        return is_zero(given->value);
    return type_is_scalar(code->variables.items[given->variable].type) &&
           first->kind == EXPR_INTEGER && datum_is_concrete(given->value) &&
           num_equal(first->integer, datum_num(given->value));
}

/* The environment gives 0 where nothing depends on the value, so that is worth trying. */
static void do_without(Block *self, const Given *given) {
    Harness *harness = self->harness;
    const CodeVariable *variable =
        given->variable == NO_INDEX ? NULL : variable_at(self, given->variable);
    bool is_static = variable && variable->function == NO_INDEX;
    if (given->value.kind == DATUM_UNKNOWN || (variable && variable->is_library) ||
        (is_static && has_first_value(harness->code, given)))
        return;
    const char *name =
        variable && !variable->is_temporary ? words_code(self->arena, variable->name) : "memory";
    const char *words =
        is_static
            ? arena_format(self->arena,
                           "the run starts with a value of %s, which no other function can set",
                           name)
            : arena_format(self->arena, "the run reads %s before it is initialised", name);
    harness->needs_zeroed_locals |= !is_static;
    if (is_zero(given->value))
        harness_warn(harness, words);
    else
        harness_refuse(harness, words);
}

static bool is_at_same_place(const Given *a, const Given *b) {
    return a->variable == b->variable && a->choice.pointer.object == b->choice.pointer.object &&
           a->choice.pointer.generation == b->choice.pointer.generation &&
           a->choice.pointer.number == b->choice.pointer.number && a->choice.bit == b->choice.bit;
}

/* A volatile object is set once, to what the cycle reads. NULL if an earlier given has done so. */
static const Given *steady_value(Block *self, int position) {
    const Given *first = given_at(self, position);
    const Given *steady = first;
    for (int i = position - 1; i >= 0; i--)
        if (is_at_same_place(given_at(self, i), first))
            return NULL;
    for (int i = position + 1; i < self->givens.count; i++) {
        const Given *other = given_at(self, i);
        if (!is_at_same_place(other, first) || other->value.kind != DATUM_INTEGER)
            continue;
        if (other->value.number != steady->value.number &&
            (steady->is_in_cycle || other->site != steady->site))
            harness_refuse(self->harness,
                           arena_format(self->arena, "the run needs %s to change while it goes on",
                                        first->choice.name
                                            ? words_code(self->arena, first->choice.name)
                                            : "a volatile object"));
        steady = other->is_in_cycle ? other : steady;
    }
    return steady;
}

static bool is_next_byte(const Given *given, const Given *first, int distance) {
    return given->choice.kind == CHOICE_MEMORY && given->choice.type->size == 1 &&
           !given->choice.width && datum_is_concrete(given->value) && given->call == first->call &&
           given->choice.pointer.object == first->choice.pointer.object &&
           given->choice.pointer.number == first->choice.pointer.number + distance;
}

/* Sets the elements of an array of bytes from that given on. Returns how many, which may be 0. */
static int add_string(Block *self, int position, const char *place) {
    const Given *first = given_at(self, position);
    Text bytes = {.arena = self->arena};
    for (int i = position;
         i < self->givens.count && is_next_byte(given_at(self, i), first, i - position); i++)
        text_add_bytes(&bytes, &(char){(char)given_at(self, i)->value.number}, 1);
    if (bytes.length < SHORTEST_STRING || place[strlen(place) - 1] != ']')
        return 0;
    text_format(&self->text, "    __builtin_memcpy((void *)&%s, %s, %d);\n", place,
                c_string(self->arena, bytes.bytes, bytes.length), bytes.length);
    return bytes.length;
}

static void declare_parameter(Block *self, int index, const char *value) {
    const CodeVariable *variable = variable_at(self, index);
    const char *name = new_name(self, variable->name, variable->type);
    text_format(&self->text, "    %s = %s;\n", c_declaration(self->arena, variable->type, name),
                value);
    set_base(self, ~index,
             (Base){name, c_can_spell(variable->type) ? variable->type : &VOID_TYPE, false, false});
}

/* False if the given is only a part of the parameter, which then starts as zeroes. */
static bool give_parameter(Block *self, const Given *given) {
    const CodeVariable *variable = variable_at(self, given->variable);
    if (variable->type->kind != given->choice.type->kind ||
        variable->type->size != given->choice.type->size) {
        declare_parameter(self, given->variable, "{0}");
        return false;
    }
    const char *value = value_of(self, given, variable->name);
    if (starts_supply(self, given) && !leads_to_code(self, given))
        set_base(self, ~given->variable, (Base){value, variable->type, false, false});
    else
        declare_parameter(self, given->variable, value);
    return true;
}

/* New objects hold zeroes. */
static bool goes_without_saying(const Block *self, const Given *given) {
    return !self->call && self->givens.count > MOST_WITH_ZEROES && datum_is_zero(given->value) &&
           (given->variable == NO_INDEX || is_extern(variable_at(self, given->variable)));
}

/* Returns how many givens it has dealt with. */
static int add_given(Block *self, int position, Ints parameters) {
    const Given *given = given_at(self, position);
    if (given->choice.kind == CHOICE_VOLATILE)
        given = steady_value(self, position);
    if (!given || given->choice.kind == CHOICE_INPUT || given->choice.kind == CHOICE_RESULT)
        return 1;
    bool is_parameter = given->call == NO_INDEX && ints_find(parameters, given->variable) >= 0;
    if (is_parameter && !base_at(self, ~given->variable)
            ? give_parameter(self, given)
            : is_parameter && given->choice.kind == CHOICE_VARIABLE)
        return 1;
    int64_t bytes;
    Base base = base_of(self, given, &bytes);
    const char *place = base.text ? place_of(self->arena, &base, bytes, given) : NULL;
    int count = place ? add_string(self, position, place) : 0;
    if (!place || (base.is_const && given->choice.width))
        do_without(self, given);
    else if (!count && !goes_without_saying(self, given))
        harness_assign(self->harness, &self->text, place, base.is_const,
                       value_of(self, given, place));
    return count ? count : 1;
}

static void furnish_supplies(Block *self) {
    ARRAY_EACH (number, self->supplies) {
        Base base = *base_at(self, *number);
        harness_furnish(self->harness, &self->furniture, base, *number, NO_INDEX);
    }
    if (self->furniture.length)
        text_format(&self->text, "    /* The run reads none of these, but a fix may. */\n%s",
                    text_string(&self->furniture));
}

static Block block_new(Harness *harness, int call) {
    return (Block){.harness = harness,
                   .arena = harness->arena,
                   .witness = harness->witness,
                   .givens = harness->givens_of[call + 1],
                   .call = call == NO_INDEX ? NULL : &harness->witness->calls.items[call],
                   .text.arena = harness->arena,
                   .furniture.arena = harness->arena};
}

static void add_unread_parameter(Block *self, int index, bool is_argument_count) {
    const Type *type = variable_at(self, index)->type;
    declare_parameter(self, index,
                      type->kind == TYPE_POINTER ? harness_object(self->harness, type->target)
                      : is_argument_count        ? "1"
                      : type_is_scalar(type)     ? "0"
                                                 : "{0}");
    if (type->kind == TYPE_POINTER && c_can_spell(type->target))
        harness_furnish(self->harness, &self->furniture,
                        (Base){base_at(self, ~index)->text, type->target, true, false}, NO_INDEX,
                        index);
}

const char *harness_start(Harness *harness, const CodeFunction *entry, Strings *arguments) {
    Block self = block_new(harness, NO_INDEX);
    const Code *code = harness->code;
    bool is_main = code->entry != NO_INDEX && entry == &code->functions.items[code->entry];
    for (int i = 0; i < self.givens.count;)
        i += add_given(&self, i, entry->parameters);
    ARRAY_EACH (index, entry->parameters)
        if (!base_at(&self, ~*index))
            add_unread_parameter(&self, *index, is_main && index == entry->parameters.items);
    ARRAY_EACH (index, entry->parameters) {
        Base base = *base_at(&self, ~*index);
        ARRAY_PUSH(self.arena, arguments, base.text);
        if (base.type->kind == TYPE_RECORD)
            harness_furnish(harness, &self.furniture, base, NO_INDEX, *index);
    }
    ARRAY_EACH (index, code->statics) {
        const CodeVariable *variable = variable_at(&self, *index);
        if (is_extern(variable) && variable->type->kind != TYPE_ARRAY &&
            harness->is_mentioned[*index] && source_can_name(code, *index))
            harness_furnish(harness, &self.furniture, extern_base(self.arena, variable), NO_INDEX,
                            *index);
    }
    furnish_supplies(&self);
    if (is_main && arguments->count >= 2)
        text_format(&self.text,
                    "    for (int dwindle_i = 0; dwindle_i < %s && dwindle_i < %d; dwindle_i++)\n"
                    "        if (!%s[dwindle_i])\n"
                    "            %s[dwindle_i] = %s;\n",
                    arguments->items[0], MOST_PROGRAM_ARGUMENTS, arguments->items[1],
                    arguments->items[1], harness_object(harness, &VOID_TYPE));
    return text_string(&self.text);
}

const char *harness_effects(Harness *harness, int call, const Type *signature) {
    Block self = block_new(harness, call);
    const Type *type = signature->target;
    const char *result = NULL;
    self.signature = signature;
    if (self.givens.count && type->kind == TYPE_RECORD) {
        text_format(&self.text, "    %s = {0};\n", c_declaration(self.arena, type, "result"));
        result = new_name(&self, "result", type);
    }
    for (int i = 0; i < self.givens.count; i += add_given(&self, i, (Ints){0})) {
        const Given *given = given_at(&self, i);
        if (given->choice.kind == CHOICE_RESULT || given->choice.kind == CHOICE_INPUT)
            result = value_of(&self, given, "result");
    }
    furnish_supplies(&self);
    if (result)
        text_format(&self.text, "    return %s;\n", result);
    return text_string(&self.text);
}

void harness_define_externs(Harness *self) {
    ARRAY_EACH (index, self->code->statics) {
        const CodeVariable *variable = &self->code->variables.items[*index];
        if (!is_extern(variable))
            continue;
        Wide size = variable->type->size > 0 ? variable->type->size : 0;
        ARRAY_EACH (given, self->witness->givens) {
            Wide offset = given->variable == *index ? given->choice.pointer.number : 0;
            size = offset > size ? offset : size;
            if (offset < 0 || offset > LARGEST_EXTERN)
                harness_refuse(self, arena_format(self->arena, "the run reads far outside %s",
                                                  words_code(self->arena, variable->name)));
        }
        text_format(&self->declarations,
                    "char dwindle_for_%s[%lld] __asm__(\"%s\") __attribute__((aligned(64)));\n",
                    variable->name, (long long)(size + SPARE_BYTES), variable->name);
    }
}
