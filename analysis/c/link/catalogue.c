#include "c/link/catalogue.h"

#include "c/code/hooks.h"
#include "c/code/weave.h"
#include "c/link/types.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Code *code;
    Catalogue catalogue;
    Item *item;
    int *last_use; /* for each item, 1 more than the position of the latest use of it */
    Shapes shapes;
} Survey;

static void add_use(Survey *self, int item, UseKind kind) {
    int last = self->last_use[item] - 1;
    if (last >= self->item->first_use) {
        Use *known = &self->catalogue.uses.items[last];
        known->kind = kind > known->kind ? kind : known->kind;
        return;
    }
    ARRAY_PUSH(self->arena, &self->catalogue.uses, (Use){item, kind});
    self->last_use[item] = self->catalogue.uses.count;
    self->item->use_count++;
}

static void use_variable(Survey *self, int index, UseKind kind) {
    const CodeVariable *variable = index == NO_INDEX ? NULL : &self->code->variables.items[index];
    if (variable && variable->function == NO_INDEX && !variable->bytes && !variable->is_temporary)
        add_use(self, item_of_variable(self->code, index), kind);
}

static void hash_text(Survey *self, const char *text) {
    self->item->text = hash_bytes(self->item->text, text, strlen(text));
}

static void hash_number(Survey *self, int64_t number) {
    self->item->text = hash_combine(self->item->text, (uint64_t)number);
}

static void hash_expr(Survey *self, const Expr *expr) {
    hash_number(self, expr->kind);
    hash_number(self, 2 * expr->type->bits + expr->type->is_signed);
    if (expr->kind == EXPR_INTEGER) {
        hash_text(self, num_string(self->shapes.arena, expr->integer));
    } else if (expr->kind == EXPR_FLOAT) {
        hash_text(self, arena_format(self->shapes.arena, "%La", expr->real));
    } else if (expr->kind == EXPR_FUNCTION) {
        hash_text(self, self->code->functions.items[expr->index].name);
    } else if (expr->kind == EXPR_VARIABLE) {
        const CodeVariable *variable = &self->code->variables.items[expr->index];
        hash_text(self, variable->bytes ? variable->bytes : variable->name);
    } else if (expr->kind == EXPR_MEMBER) {
        hash_number(self, expr_field(expr)->offset);
    }
}

static void note_expr(void *context, const Expr *expr) {
    Survey *self = context;
    hash_expr(self, expr);
    shapes_add_tags(&self->shapes, expr->type, self->arena, &self->catalogue.tags);
    if (expr->kind == EXPR_FUNCTION)
        add_use(self, expr->index, USE_ADDRESS);
    else if (expr->kind == EXPR_VARIABLE)
        use_variable(self, expr->index, USE_NAME);
    else if (expr->kind == EXPR_ADDRESS)
        use_variable(self, expr_root(expr->operands[0]), USE_ADDRESS);
}

static void note_instruction(Survey *self, const Instruction *instruction) {
    hash_number(self, instruction->operation);
    hash_number(self, instruction->jump.label);
    ARRAY_EACH (each, instruction->cases) {
        hash_number(self, each->jump.label);
        hash_text(self, num_string(self->shapes.arena, each->low));
    }
    instruction_visit(instruction, note_expr, self);
    self->item->is_opaque |= instruction->operation == OP_UNSUPPORTED;
    if (instruction->target && self->item->is_function)
        use_variable(self, expr_root(instruction->target), USE_WRITE);
    if (instruction->operation != OP_CALL)
        return;
    if (instruction_callee(instruction) == NO_INDEX) {
        self->item->calls_pointer = true;
    } else {
        hash_expr(self, instruction->value);
        add_use(self, instruction_callee(instruction), USE_NAME);
    }
}

static void begin_item(Survey *self, int index) {
    self->item = &self->catalogue.items.items[index];
    self->item->first_use = self->catalogue.uses.count;
}

static Item function_item(const CodeFunction *function) {
    const Type *type = function->type;
    bool takes_integer = type->parameters.count && type_is_integer(type->parameters.items[0]);
    return (Item){
        .size = function->instructions.count,
        .is_function = true,
        .is_defined = function->instructions.count > 0,
        .is_exported = function->is_exported,
        .is_standard = function->is_standard,
        .is_weak = function->is_weak,
        .has_loop = function->loops.count > 0,
        .is_handler = function->is_handler,
        .is_library_hook = hook_is_defined_by(function),
        .installs_handlers = code_installs_handler(function),
        .starts_threads = code_starts_thread(function),
        .sets_locale = !strcmp(function->name, "setlocale"),
        .suits_signals = takes_integer ? type->target->kind == TYPE_VOID : !type->has_prototype,
        .suits_threads = !type->has_prototype || (type->parameters.count == 1 && !takes_integer)};
}

static void note_clause(Survey *self, int number) {
    const Code *code = self->code;
    const Clause *clause = &code->clauses.items[number];
    Item *items = self->catalogue.items.items;
    if (clause->function != NO_INDEX) {
        items[clause->function].has_clauses = true;
        items[clause->function].has_precondition |= clause->kind == CLAUSE_REQUIRES;
    }
    if (clause->kind != CLAUSE_FACT)
        return;
    Arena *arena = arena_new();
    ClauseDuties duties = code_weave(arena, code, (WeaveRequest){.audited = number}).duties;
    ARRAY_EACH (duty, duties) {
        bool is_of_variable = duty->variable != NO_INDEX &&
                              code->variables.items[duty->variable].function == NO_INDEX;
        items[is_of_variable ? item_of_variable(code, duty->variable) : duty->function]
            .bears_on_facts = true;
    }
    arena_delete(arena);
}

/* The reader then doubts all of the file. */
static bool may_hide_structor(const Code *code) {
    ARRAY_EACH (doubt, code->doubts)
        if (doubt->sway == SWAY_ALL && doubt->unless.kind == UNLESS_COMPILER_MACRO)
            return true;
    return false;
}

static void list_items(Survey *self) {
    const Code *code = self->code;
    ARRAY_EACH (function, code->functions)
        ARRAY_PUSH(self->arena, &self->catalogue.items, function_item(function));
    self->catalogue.items.items[code->initialiser] =
        (Item){.is_function = true, .may_hide_structor = may_hide_structor(code)};
    ARRAY_EACH (index, code->statics) {
        const CodeVariable *variable = &code->variables.items[*index];
        ARRAY_PUSH(self->arena, &self->catalogue.items,
                   (Item){.size = variable->type->size,
                          .is_defined = variable->is_defined,
                          .is_exported = variable->is_exported,
                          .is_constant = variable->is_const,
                          .is_weak = variable->is_weak});
    }
    for (int i = 0; i < code->clauses.count; i++)
        note_clause(self, i);
    ARRAY_EACH (structor, code->unit->structors) {
        self->catalogue.items.items[structor->function].is_structor = true;
        self->catalogue.items.items[structor->function].is_destructor |= structor->is_destructor;
    }
}

static void list_uses(Survey *self) {
    const Code *code = self->code;
    for (int i = 0; i < code->functions.count; i++) {
        begin_item(self, i);
        ARRAY_EACH (instruction, code->functions.items[i].instructions)
            if (i != code->initialiser)
                note_instruction(self, instruction);
    }
    begin_item(self, code->initialiser);
    ARRAY_EACH (atom, code->atoms)
        if (atom->value)
            expr_visit(atom->value, note_expr, self);
    const Instruction *instructions = code->functions.items[code->initialiser].instructions.items;
    ARRAY_EACH (value, code->unit->first_values) {
        begin_item(self, item_of_variable(code, value->variable));
        for (int i = value->start; i < value->end; i++)
            note_instruction(self, &instructions[i]);
    }
}

static void list_symbols(Survey *self) {
    ARRAY_EACH (given, self->code->unit->symbols) {
        Symbol symbol = *given;
        if (!symbol.is_function) {
            symbol.definition = item_of_variable(self->code, symbol.definition);
            symbol.own = symbol.own == NO_INDEX ? NO_INDEX : symbol.definition;
        }
        symbol.doubt = NULL;
        self->catalogue.items.items[symbol.definition].has_aliases |=
            symbol.own == NO_INDEX && symbol.kind != SYMBOL_PRIVATE;
        ARRAY_PUSH(self->arena, &self->catalogue.symbols, symbol);
    }
    ARRAY_EACH (name, self->code->unit->unsure_names)
        for (int is_function = 0; is_function < 2; is_function++)
            ARRAY_PUSH(self->arena, &self->catalogue.symbols,
                       (Symbol){*name, .is_function = is_function, .own = NO_INDEX,
                                .definition = self->code->initialiser, .is_unsure = true});
}

static void note_facts(Survey *self) {
    ARRAY_EACH (clause, self->code->clauses) {
        if (clause->kind != CLAUSE_FACT)
            continue;
        Digest name = digest_of(clause->record, strlen(clause->record));
        ARRAY_EACH (tag, self->catalogue.tags)
            if (digest_equal(tag->name, name))
                tag->facts = hash_bytes(tag->facts, clause->text, strlen(clause->text));
    }
}

Catalogue catalogue_of(Arena *arena, const Code *code) {
    Arena *scratch = arena_new();
    Survey self = {.arena = arena,
                   .code = code,
                   .catalogue = {.is_broken = diagnostics_have_error(&code->diagnostics),
                                 .platform = code->platform},
                   .last_use = ARENA_NEW(scratch, int, code->functions.count + code->statics.count),
                   .shapes = {.arena = scratch}};
    list_items(&self);
    list_uses(&self);
    list_symbols(&self);
    note_facts(&self);
    arena_delete(scratch);
    return self.catalogue;
}
