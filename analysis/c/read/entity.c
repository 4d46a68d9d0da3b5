/* Names: which declarations belong together, which are needed, and where they live. */
#include "c/read/damage.h"
#include "c/read/library.h"

#include <string.h>

Entity *entity_of(Translator *self, CXCursor declaration) {
    CXCursor canonical = clang_getCanonicalCursor(declaration);
    uint64_t key = clang_hashCursor(canonical);
    Entity *entity;
    for (; (entity = map_get(&self->entities, key)); key += UINT64_C(1) << 32)
        if (clang_equalCursors(entity->canonical, canonical))
            return entity;
    entity = ARENA_NEW(self->arena, Entity, 1);
    *entity = (Entity){.canonical = canonical,
                       .declaration = declaration,
                       .name = cursor_name(self->arena, declaration),
                       .index = NO_INDEX};
    map_put(self->arena, &self->entities, key, entity);
    return entity;
}

bool entity_is_function(const Entity *entity) {
    return entity->canonical.kind == CXCursor_FunctionDecl;
}

bool entity_has_attribute(const Translator *self, const Entity *entity, const char *name) {
    ARRAY_EACH (declaration, entity->with_attributes)
        if (cursor_has_attribute(self->arena, *declaration, name))
            return true;
    return !entity->is_declared && cursor_has_attribute(self->arena, entity->declaration, name);
}

static bool has_initialiser(CXCursor declaration) {
    return !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration));
}

Entity *entity_declare(Translator *self, CXCursor declaration) {
    Entity *entity = entity_of(self, declaration);
    entity->is_declared = true;
    if (clang_Cursor_hasAttrs(declaration))
        ARRAY_PUSH(self->arena, &entity->with_attributes, declaration);
    if (entity_is_function(entity)) {
        if (!entity->is_defined || clang_isCursorDefinition(declaration))
            entity->declaration = declaration;
        entity->is_defined |= clang_isCursorDefinition(declaration);
        return entity;
    }
    if (!has_initialiser(entity->declaration))
        entity->declaration = declaration;
    entity->is_defined |=
        has_initialiser(declaration) || !clang_Cursor_hasVarDeclExternalStorage(declaration);
    return entity;
}

static bool has_static_storage(const Entity *entity) {
    return clang_Cursor_hasVarDeclGlobalStorage(entity->declaration) == 1;
}

static void enlist(Translator *self, Entity *entity) {
    if (entity->is_reached || !(entity_is_function(entity) || has_static_storage(entity)))
        return;
    entity->is_reached = true;
    ARRAY_PUSH(self->arena, &self->reached, entity);
    if (!entity_is_function(entity))
        return;
    if (!entity->is_defined || cursor_is_in_system_header(entity->declaration))
        entity->library =
            library_find(entity->name, cursor_is_in_system_header(entity->canonical) ||
                                           cursor_is_in_system_header(entity->declaration));
    entity->index = self->program.functions.count;
    ARRAY_PUSH(self->arena, &self->program.functions,
               (Function){.name = entity->name, .result = NO_INDEX});
}

Entity *entity_called(const Node *call) {
    if (!call->children.count)
        return NULL;
    const Node *callee = node_bare(node_child(call, 0));
    bool is_function = callee->kind == CXCursor_DeclRefExpr && entity_is_function(callee->entity);
    return is_function ? callee->entity : NULL;
}

static bool has_own_effect(const Node *node) {
    switch (node->kind) {
    case CXCursor_CallExpr: {
        const Entity *callee = entity_called(node);
        return !callee || !callee->library || library_has_effects(node, callee);
    }
    case CXCursor_UnaryOperator:
        return node->operation >= CXUnaryOperator_PostInc &&
               node->operation <= CXUnaryOperator_PreDec;
    case CXCursor_BinaryOperator:
        return node->operation == CXBinaryOperator_Assign;
    case CXCursor_CompoundAssignOperator:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_StmtExpr:
        return true;
    case CXCursor_UnexposedExpr:
        return !node->is_implicit_cast && !node_is_offset_of(node);
    default:
        return false;
    }
}

/* Finds what the names in the tree refer to, whose addresses it takes, and what has effects. */
static void survey(Translator *self, Node *node) {
    if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_VarDecl) {
        node->entity = entity_of(self, clang_getCursorReferenced(node->cursor));
        if (node->kind == CXCursor_VarDecl && !clang_Cursor_hasVarDeclExternalStorage(node->cursor))
            node->entity->is_defined = true;
        enlist(self, node->entity);
    }
    ARRAY_EACH (child, node->children) {
        survey(self, *child);
        node->has_effects |= (*child)->has_effects;
        node->has_call |= (*child)->has_call;
        node->is_shared |= (*child)->is_shared;
    }
    node->has_effects |= has_own_effect(node);
    node->has_call |= node->kind == CXCursor_CallExpr && has_own_effect(node);
    node->is_shared |=
        node->has_call ||
        (place_is_designated(node) && node->kind != CXCursor_StringLiteral &&
         (!node->entity || node->entity->is_reached || node->entity->is_address_taken));
    Num size;
    if (node->kind == CXCursor_UnaryExpr && cursor_constant(node->cursor, &size))
        node->has_effects = false;
    if (node_is_unary(node, CXUnaryOperator_AddrOf) && node->children.count) {
        const Node *operand = node_without_parentheses(node_child(node, 0));
        if (operand->entity)
            operand->entity->is_address_taken = true;
    }
}

static Node *tree_of(Translator *self, const Entity *entity) {
    if (!entity_is_function(entity))
        return syntax_tree(self->arena, entity->declaration);
    if (!entity->is_defined || entity->library)
        return NULL;
    Cursors parts = cursor_children(self->arena, entity->declaration);
    if (!parts.count || ARRAY_LAST(parts).kind != CXCursor_CompoundStmt)
        return NULL;
    Node *body = syntax_tree(self->arena, ARRAY_LAST(parts));
    syntax_read_for_headers(self->arena, entity->declaration, body);
    return body;
}

/* A call evaluates the lengths in the types of the parameters. */
static void survey_parameters(Translator *self, CXCursor function) {
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)i);
        if (type_is_variably_modified(clang_getCanonicalType(clang_getCursorType(parameter))))
            survey(self, entity_of(self, parameter)->tree = syntax_tree(self->arena, parameter));
    }
}

void entity_reach(Translator *self, Entity *entity) {
    int next = self->reached.count;
    enlist(self, entity);
    for (; next < self->reached.count; next++) {
        Entity *reached = self->reached.items[next];
        reached->tree = tree_of(self, reached);
        if (reached->tree)
            survey(self, reached->tree);
        if (reached->tree && entity_is_function(reached))
            survey_parameters(self, reached->declaration);
    }
}

static int add_variable(Translator *self, ProgramVariable variable) {
    ARRAY_PUSH(self->arena, &self->program.variables, variable);
    return self->program.variables.count - 1;
}

int variable_temporary(Translator *self, Scalar type) {
    return add_variable(
        self, (ProgramVariable){
                  .name = "tmp", .function = self->body.index, .type = type, .is_temporary = true});
}

int variable_object(Translator *self, const char *name, int function, int64_t size) {
    return add_variable(
        self, (ProgramVariable){.name = name,
                                .function = function,
                                .type = self->pointer_type,
                                .is_temporary = true,
                                .is_address = true,
                                .size = size >= 0 ? term_integer(self->arena, size) : NULL});
}

/* A parameter that is declared as an array or a function is a pointer. */
static Scalar scalar_of(const Translator *self, const Entity *entity) {
    CXType type = clang_getCanonicalType(clang_getCursorType(entity->declaration));
    bool decays = entity->declaration.kind == CXCursor_ParmDecl &&
                  (type_is_array(type) || type_is_function(type));
    return decays ? self->pointer_type : type_scalar(self, type);
}

bool entity_is_in_memory(const Translator *self, const Entity *entity) {
    return entity->is_address_taken || damage_exposes(self, entity->name) ||
           !scalar_of(self, entity).bits;
}

int entity_variable(Translator *self, Entity *entity) {
    if (entity->index != NO_INDEX)
        return entity->index;
    CXType type = clang_getCanonicalType(clang_getCursorType(entity->declaration));
    Scalar scalar = scalar_of(self, entity);
    int function = has_static_storage(entity) ? NO_INDEX : self->body.index;
    const char *name = *entity->name ? entity->name : "unnamed";
    if (entity_is_in_memory(self, entity)) {
        /* The linker's symbols, such as the start of a section, are declared with any type. */
        bool has_own_size = (function != NO_INDEX || entity->is_defined) &&
                            !type_has_flexible_member(self->arena, type);
        int64_t size = scalar.bits ? (scalar.bits + 7) / 8 : type_size(type);
        entity->index = variable_object(
            self, type_is_array(type) ? name : arena_format(self->arena, "&%s", name), function,
            has_own_size ? size : UNKNOWN_SIZE);
    } else {
        entity->index = add_variable(
            self, (ProgramVariable){.name = name, .function = function, .type = scalar});
    }
    ProgramVariable *variable = &self->program.variables.items[entity->index];
    variable->is_exported = clang_getCursorLinkage(entity->declaration) == CXLinkage_External;
    variable->is_external = variable->is_exported && !entity->is_defined;
    variable->is_constant = function == NO_INDEX && type_is_constant(type);
    variable->is_global = entity->is_declared;
    bool has_elements = variable->is_address ? type_is_array(type) : scalar.is_pointer;
    int64_t stride = has_elements ? type_size(type_element(type)) : 0;
    variable->stride = stride > 0 && stride <= INT32_MAX ? (int)stride : 0;
    return entity->index;
}

static int offset_in_file(const Translator *self, CXSourceLocation location) {
    CXFile file;
    unsigned offset;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    bool is_ours = file && clang_File_isEqual(file, self->file);
    return is_ours && offset <= (unsigned)self->request->length ? (int)offset : NO_INDEX;
}

Span span_of_word(const Translator *self, CXSourceLocation location) {
    const CRequest *request = self->request;
    int start = offset_in_file(self, location);
    if (start == NO_INDEX || start == request->length)
        return (Span){0};
    int end = start;
    while (end < request->length && is_name_character(request->text[end]))
        end++;
    return (Span){start, end > start ? end : start + 1};
}

Span span_of_cursor(const Translator *self, CXCursor cursor) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    Span span = span_of_word(self, clang_getRangeStart(extent));
    int end = offset_in_file(self, clang_getRangeEnd(extent));
    if (span_is_set(span) && end > span.end)
        span.end = end;
    return span;
}
