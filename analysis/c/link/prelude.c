#include "c/link/prelude.h"

#include "base/words.h"

#include <ctype.h>
#include <string.h>

static const char *spell(Prelude *self, const Type *type, bool is_by_value);

static const char *integer_name(Prelude *self, const Type *type) {
    const Platform *platform = &linkage_catalogue(self->linkage, 0)->platform;
    const char *sign = type->is_signed ? "signed" : "unsigned";
    const char *name = type->bits != 8 * type->size       ? NULL
                       : type->bits == platform->int_bits ? "int"
                       : type->size == 1                  ? "char"
                       : type->size == 2                  ? "short"
                       : type->size == 4                  ? "long"
                       : type->size == 8                  ? "long long"
                                                          : NULL;
    return name ? arena_format(self->text.arena, "%s %s", sign, name)
                : arena_format(self->text.arena, "%s _BitInt(%d)", sign, type->bits);
}

/* A bit-field without a name is no member. */
static void add_padding(Text *text, int64_t bits) {
    enum { WIDEST = 64 };
    for (; bits > 0; bits -= WIDEST)
        text_format(text, "long long : %d; ", (int)(bits < WIDEST ? bits : WIDEST));
}

static const char *record_body(Prelude *self, const Type *record, const char *tag) {
    Text text = {.arena = self->text.arena};
    text_format(&text, "%s __attribute__((packed, aligned(%d))) %s { ",
                record->is_union ? "union" : "struct", record->is_union ? record->alignment : 1,
                tag);
    int64_t end = 0;
    ARRAY_EACH (field, record->fields) {
        add_padding(&text, field->offset - end);
        text_format(&text, "%s %s",
                    *field->name ? spell(self, field->type, true)
                                 : record_body(self, field->type, ""),
                    field->name);
        if (field->width)
            text_format(&text, " : %d", field->width);
        text_add(&text, "; ");
        end = field->offset + (field->width ? field->width : 8 * field->type->size);
    }
    if (!record->is_union && !type_has_flexible_member(record))
        add_padding(&text, 8 * record->size - end);
    text_add(&text, "}");
    return text_string(&text);
}

static const char *tag_of(Prelude *self, const Type *record) {
    Arena *arena = self->text.arena;
    const char *tag = map_get(&self->tags, map_key(record));
    if (tag)
        return tag;
    tag = arena_format(arena, "__dwindle_record_%d", self->records.count);
    map_put(arena, &self->tags, map_key(record), tag);
    ARRAY_PUSH(arena, &self->records, record);
    text_format(&self->text, "%s %s;\n", record->is_union ? "union" : "struct", tag);
    return tag;
}

static void define_record(Prelude *self, const Type *record) {
    if (record->size == UNKNOWN_SIZE || map_get(&self->defined, map_key(record)))
        return;
    map_put(self->text.arena, &self->defined, map_key(record), record);
    text_format(&self->text, "%s;\n", record_body(self, record, tag_of(self, record)));
}

/* A record behind a pointer is defined later, since it may contain the one at hand. */
static const char *spell(Prelude *self, const Type *type, bool is_by_value) {
    Arena *arena = self->text.arena;
    switch (type->kind) {
    case TYPE_BOOL:
        return "_Bool";
    case TYPE_INTEGER:
        return integer_name(self, type);
    case TYPE_FLOAT:
        return type->size == 4 ? "float" : type->size == 8 ? "double" : "long double";
    case TYPE_POINTER:
        return arena_format(arena, "%s *", spell(self, type->target, false));
    case TYPE_ARRAY:
        return arena_format(arena, "__typeof__(%s[%s])", spell(self, type->target, true),
                            type->count < 0 ? ""
                                            : arena_format(arena, "%lld", (long long)type->count));
    case TYPE_RECORD:
        if (is_by_value)
            define_record(self, type);
        return arena_format(arena, "%s %s", type->is_union ? "union" : "struct",
                            tag_of(self, type));
    case TYPE_FUNCTION:
        return "__typeof__(void(void))";
    case TYPE_OPAQUE:
        return arena_format(arena, "__typeof__(char[%lld])", (long long)type->size);
    default:
        return "void";
    }
}

typedef ARRAY(Definition) Definitions;

static Definitions definitions_of(const Linkage *linkage, const char *symbol) {
    Definitions found = {0};
    ARRAY_EACH (name, linkage->names)
        if (!name->is_function && !strcmp(name->name, symbol))
            ARRAY_EACH (definition, name->definitions)
                if (linkage->presence[definition->member] == PRESENCE_SURE &&
                    !linkage_catalogue(linkage, definition->member)->is_broken)
                    ARRAY_PUSH(linkage->arena, &found, *definition);
    return found;
}

static const char *declare(Prelude *self, const char *name) {
    Arena *arena = self->text.arena;
    Member *members = self->linkage->project->members.items;
    if (strings_find(members->code->global_names, name) >= 0 ||
        strings_find(self->declared, name) >= 0)
        return NULL;
    Definitions found = definitions_of(self->linkage, name);
    if (!found.count)
        found = definitions_of(self->linkage, arena_format(arena, PRIVATE_PREFIX "%s", name));
    if (!found.count)
        return NULL;
    const Definition *first = found.items;
    if (first->symbol->kind == SYMBOL_PRIVATE && found.count > 1)
        return arena_format(arena, "%s is the name of a static variable in %s and of one in %s",
                            words_code(arena, name), words_code(arena, members[first->member].name),
                            words_code(arena, members[first[1].member].name));
    const Code *code = member_code(arena, &members[first->member]);
    int variable = code->statics.items[first->symbol->definition - code->functions.count];
    const char *type = spell(self, code->variables.items[variable].type, true);
    for (int i = 0; i < self->records.count; i++)
        define_record(self, self->records.items[i]);
    text_format(&self->text, "extern %s %s __asm__(\"%s\");\n", type, name, first->symbol->name);
    ARRAY_PUSH(arena, &self->declared, name);
    return NULL;
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (character & 0x80);
}

const char *prelude_add_atom(Prelude *self, const char *atom) {
    bool is_member = false;
    for (const char *at = atom; *at;) {
        size_t length = 0;
        while (is_in_name(at[length]))
            length++;
        const char *fault = length && !is_member && at[length] != '\''
                                ? declare(self, arena_string(self->text.arena, at, length))
                                : NULL;
        if (fault)
            return fault;
        if (!isspace((unsigned char)*at))
            is_member = *at == '.' || (*at == '>' && at > atom && at[-1] == '-');
        at += length ? length : 1;
    }
    return NULL;
}
