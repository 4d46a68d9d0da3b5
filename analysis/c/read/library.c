#include "c/read/library.h"

#include "base/words.h"

#include <string.h>

static const LibraryFunction functions[] = {
    {LIBRARY_NONDET, " __VERIFIER_nondet "},
    {LIBRARY_FIRST_ARGUMENT, " expect expect_with_probability "},
    {LIBRARY_ABSOLUTE, " abs labs llabs "},
    {LIBRARY_LENGTH, " strlen strnlen strspn strcspn wcslen popcount popcountl popcountll parity"
                     " ffs ffsl ffsll "},
    {LIBRARY_FINDS_IN_STRING, " strchr strrchr strstr strpbrk index rindex "},
    {LIBRARY_FINDS_IN_BYTES, " memchr memrchr "},
    {LIBRARY_UNEVALUATED, " constant_p object_size dynamic_object_size classify_type assume "},
    {LIBRARY_PURE,
     " strcmp strncmp strcasecmp strncasecmp strcoll memcmp bcmp"
     " atoi atol atoll atof getenv strerror strdup strndup"
     " isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace"
     " towlower towupper tolower_l toupper_l towlower_l towupper_l iswalpha iswdigit iswspace"
     " isupper isxdigit tolower toupper __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc"
     " __errno_location clz clzl clzll ctz ctzl ctzll bswap16 bswap32 bswap64 htons htonl ntohs"
     " ntohl sqrt sqrtf pow powf exp expf log logf log2 log10 sin sinf cos cosf tan atan atan2"
     " asin acos fabs fabsf floor floorf ceil ceilf round trunc fmod ldexp isnan isinf isfinite"
     " isinf_sign signbit inf inff huge_val huge_valf nan nanf clock feof ferror fileno ftell"
     " isatty prefetch "},
    {LIBRARY_READS_CHARACTER, " getchar getc fgetc getchar_unlocked getc_unlocked "},
    {LIBRARY_RANDOM, " rand random "},
    {LIBRARY_OUTPUT, " printf fprintf vprintf vfprintf dprintf puts fputs putchar putc fputc"
                     " putc_unlocked putchar_unlocked fwrite fflush perror fopen fdopen"
                     " fseek rewind clearerr ungetc open close lseek unlink remove rename"
                     " srand srandom sleep usleep va_end "},
    {LIBRARY_FREES, " free realloc fclose "},
    {LIBRARY_SENDS_BYTES, " write send "},
    {LIBRARY_ASSUME, " __VERIFIER_assume "},
    {LIBRARY_ASSERT, " assert "},
    {LIBRARY_STEP, " __VERIFIER_ltl_step "},
    {LIBRARY_ENDS, " exit _exit _Exit quick_exit abort __assert_fail __assert __assert_func"
                   " __assert_rtn __VERIFIER_error reach_error trap unreachable "},
    {LIBRARY_ALLOCA, " alloca "},
    {LIBRARY_MALLOC, " malloc "},
    {LIBRARY_CALLOC, " calloc "},
    {LIBRARY_WRITES_BYTES, " memcpy memmove memset strncpy stpncpy "},
    {LIBRARY_WRITES_FIRST, " strcpy stpcpy strcat strncat sprintf snprintf vsprintf vsnprintf"
                           " bzero strftime va_start va_copy "},
    {LIBRARY_WRITES, " strtol strtoul strtoll strtoull strtod strtof scanf fscanf sscanf"
                     " __isoc99_scanf time gettimeofday clock_gettime stat fstat lstat frexp modf"
                     " bcopy strsep strtok_r add_overflow sub_overflow mul_overflow "},
    {LIBRARY_READS_BYTES, " read recv "},
    {LIBRARY_READS_ITEMS, " fread "},
    {LIBRARY_READS_LINE, " fgets "},
    {LIBRARY_RETURNS_TWICE, " setjmp _setjmp sigsetjmp __sigsetjmp vfork getcontext swapcontext "},
};

static bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

/* Programs have functions of their own by these names. */
static const char common_names[] =
    " read recv write send open close lseek unlink remove rename rewind sleep usleep index rindex"
    " random srandom stat fstat lstat time clock log exp round floor ceil trunc ffs isatty inf nan"
    " expect trap unreachable prefetch parity popcount clz ctz bswap16 bswap32 bswap64 object_size"
    " add_overflow sub_overflow mul_overflow assume ";

static bool is_among(const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

const LibraryFunction *library_find(const char *name, bool is_in_system_header) {
    if (starts_with(name, "__VERIFIER_nondet"))
        return &functions[0];
    if (starts_with(name, "__builtin_"))
        name += strlen("__builtin_");
    else if (!is_in_system_header && is_among(common_names, name))
        return NULL;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (is_among(functions[i].names, name))
            return &functions[i];
    return NULL;
}

bool library_computes(Arena *arena, const char *name) {
    static const char mathematics[] =
        " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 "
        "expm1"
        " fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log "
        "log10"
        " log1p log2 logb lrint lround modf nearbyint nextafter pow remquo rint round scalbn sin"
        " sinh sqrt tan tanh tgamma trunc ";
    static const char others[] =
        " toascii imaxabs ldiv lldiv bsearch strtok strtold strtoimax strtoumax strxfrm strcasestr"
        " strchrnul strlcpy strlcat memccpy memmem mempcpy mblen mbtowc wctomb mbstowcs wcstombs"
        " mbrlen mbrtowc wcrtomb btowc wctob wcscmp wcsncmp wcschr wcsrchr wcsstr wcscpy wcsncpy"
        " wcscat wcsncat wcsnlen wcsspn wcscspn wcstol wcstoul wmemchr wmemcmp wmemcpy wmemmove"
        " wmemset iswalnum iswblank iswcntrl iswgraph iswlower iswprint iswpunct iswupper iswxdigit"
        " difftime mktime gmtime asctime vsscanf asprintf swprintf aligned_alloc ";
    size_t length = strlen(name);
    bool has_width = length && strchr("fl", name[length - 1]);
    return is_among(others, name) ||
           (is_among(mathematics, name) && !is_among(common_names, name)) ||
           (has_width && is_among(mathematics, arena_string(arena, name, length - 1)));
}

/* Whether `%n` may store a count through that child of the call. */
static bool may_receive_count(const Node *call, const Entity *callee, int child) {
    CXType type = node_type(node_child(call, child));
    if (!strstr(callee->name, "printf") || !type_is_pointer(type))
        return false;
    CXType element = type_element(type);
    return !type_is_constant(element) &&
           (element.kind == CXType_SChar ||
            (element.kind >= CXType_UShort && element.kind <= CXType_ULongLong) ||
            (element.kind >= CXType_Short && element.kind <= CXType_LongLong));
}

bool library_has_effects(const Node *call, const Entity *callee) {
    for (int i = 1; i < call->children.count; i++)
        if (may_receive_count(call, callee, i))
            return true;
    return callee->library->kind >= LIBRARY_ASSUME;
}

typedef struct {
    Translator *translator;
    const Node *node;
    const char *name; /* as code in words */
    Value *arguments;
    int count;
    Scalar type;
} Site;

static const Reason *unmodelled(const Site *site) {
    return reason_new(site->translator->arena, REASON_LIBRARY_RESULT, site->name);
}

/* What a result depends on. The read in `while (isspace(*s))` decides the loop, and so is worth
 * its bound. */
static const Term *integer_arguments(const Site *site) {
    Translator *self = site->translator;
    const Term *sum = term_integer(self->arena, 0);
    for (int i = 0; i < site->count; i++)
        if (site->arguments[i].term && !site->arguments[i].type.is_pointer)
            sum = term_add(self->arena, sum, value_number(self, site->arguments[i]));
    return sum;
}

static Value unknown_result(const Site *site) {
    Translator *self = site->translator;
    if (site->type.is_pointer)
        for (int i = 0; i < site->count; i++)
            emit_escape(self, site->arguments[i]);
    Value result = value_approximate(self, site->type, REASON_LIBRARY_RESULT, site->name);
    if (result.term)
        ARRAY_LAST(self->body.pending.inputs).origin = integer_arguments(site);
    return result;
}

/* Null, or the first argument moved on by some bytes; by less than `limit`, if there is one. */
static Value found_place(const Site *site, const Value *limit) {
    Translator *self = site->translator;
    Arena *arena = self->arena;
    if (!site->type.is_pointer || !site->count || !site->arguments[0].type.is_pointer ||
        (limit && (!limit->term || !value_is_natural(*limit))))
        return (Value){0};
    const Term *zero = term_integer(arena, 0);
    const Term *start = site->arguments[0].term;
    const Term *length = limit ? value_number(self, *limit) : NULL;
    /* The function reads the first byte. Its value is of no use, but it has to be there. */
    Access first = {.address = start,
                    .type = {.bits = 8},
                    .name = "first byte",
                    .condition =
                        term_and(arena, self->body.path,
                                 length ? term_less(arena, zero, length) : term_truth(true))};
    const Term *byte =
        emit_input(self, (Input){.kind = INPUT_READ, .type = first.type, .access = first});
    const Term *offset = term_input(arena, self->body.pending.inputs.count);
    const Term *range = term_at_most(arena, term_integer(arena, -1), offset);
    emit_input(
        self, (Input){.kind = INPUT_APPROXIMATE,
                      .type = UNLIMITED_INTEGER,
                      .reason = unmodelled(site),
                      .constraint =
                          length ? term_and(arena, range, term_less(arena, offset, length)) : range,
                      .origin = term_add(arena, byte, integer_arguments(site))});
    return value_of(
        term_if(arena, term_at_most(arena, zero, offset), term_add(arena, start, offset), zero),
        site->type);
}

/* Writes through the argument, if it is a pointer. */
static void overwrite(const Site *site, int argument, int64_t length) {
    Translator *self = site->translator;
    if (argument >= site->count || !site->arguments[argument].type.is_pointer)
        return;
    emit_store(self, (Store){.kind = STORE_UNKNOWN,
                             .access = {.address = site->arguments[argument].term},
                             .length = length <= INT32_MAX ? (int)length : UNKNOWN_SIZE,
                             .reason = reason_new(self->arena, REASON_LIBRARY_WRITE, site->name)});
}

static int64_t constant_argument(const Site *site, int index) {
    int64_t value;
    bool is_known = index < site->count && value_is_constant(site->arguments[index]) &&
                    num_to_int64(site->arguments[index].low, &value) && value >= 0;
    return is_known ? value : UNKNOWN_SIZE;
}

static void overwrite_all(const Site *site) {
    for (int i = 0; i < site->count; i++) {
        CXType type = node_type(node_child(site->node, i + 1));
        emit_escape(site->translator, site->arguments[i]);
        if (type_is_pointer(type) && !type_is_constant(type_element(type)))
            overwrite(site, i, UNKNOWN_SIZE);
    }
}

/* A block is an object whose address is chosen anew each time. malloc may fail as well; no
 * counterexample counts on that. */
static Value allocate(const Site *site, LibraryKind kind, const char *name) {
    Translator *self = site->translator;
    Arena *arena = self->arena;
    const Term *size = term_integer(arena, 1);
    for (int i = 0; i < site->count; i++)
        size = term_multiply(arena, size, value_number(self, site->arguments[i]));
    if (size->kind != TERM_CONSTANT) {
        int variable = variable_temporary(self, UNLIMITED_INTEGER);
        self->program.variables.items[variable].name = "block size";
        emit_assignment(self, variable, size);
        size = term_variable(arena, variable);
    }
    int block = variable_object(self, name, self->body.index, UNKNOWN_SIZE);
    self->program.variables.items[block].size = size;
    const Term *chosen = term_input(arena, self->body.pending.inputs.count);
    emit_input(self, (Input){.kind = INPUT_CHOICE,
                             .type = self->pointer_type,
                             .constraint = term_less(arena, term_integer(arena, 0), chosen)});
    emit_assignment(self, block, chosen);
    emit_flush(self, false);
    const Term *address = term_variable(arena, block);
    place_fill(self, kind == LIBRARY_CALLOC ? STORE_ZEROES : STORE_ARBITRARY, address, NULL);
    if (kind == LIBRARY_ALLOCA)
        return value_of(address, self->pointer_type);
    const Term *success = term_input(arena, self->body.pending.inputs.count);
    emit_input(self, (Input){.kind = INPUT_APPROXIMATE,
                             .type = {.bits = 1},
                             .reason = reason_new(arena, REASON_ALLOCATION, NULL),
                             .constraint = scalar_contains(arena, (Scalar){.bits = 1}, success),
                             .value = term_integer(arena, 1),
                             .exact_when = term_truth(true)});
    const Term *zero = term_integer(arena, 0);
    return value_of(term_if(arena, term_less(arena, zero, success), address, zero),
                    self->pointer_type);
}

/* From -1 for an error up to the size of the buffer. */
static Value byte_count(const Site *site, InputKind kind, const char *name) {
    Translator *self = site->translator;
    Arena *arena = self->arena;
    if (site->count < 3 || !value_is_natural(site->arguments[2]) || !site->type.is_signed)
        return (Value){0};
    const Term *count = term_input(arena, self->body.pending.inputs.count);
    const Term *range =
        term_and(arena, term_at_most(arena, term_integer(arena, -1), count),
                 term_at_most(arena, count, value_number(self, site->arguments[2])));
    if (kind == INPUT_CHOICE || !site->type.is_unbounded)
        range = term_and(arena, range, scalar_contains(arena, site->type, count));
    emit_input(self, (Input){.kind = kind,
                             .type = site->type,
                             .name = name,
                             .reason = unmodelled(site),
                             .constraint = range});
    return value_of(count, site->type);
}

/* From 0 up to the number asked for. Items without bytes give 0. */
static Value item_count(const Site *site, const char *name) {
    Translator *self = site->translator;
    Arena *arena = self->arena;
    if (site->count != 4 || !site->arguments[2].term || !value_is_natural(site->arguments[2]) ||
        !site->type.bits || site->type.is_signed || site->type.is_pointer)
        return (Value){0};
    bool is_input = constant_argument(site, 1) > 0;
    const Term *count = term_input(arena, self->body.pending.inputs.count);
    emit_input(self,
               (Input){.kind = is_input ? INPUT_CHOICE : INPUT_APPROXIMATE,
                       .type = site->type,
                       .name = name,
                       .reason = unmodelled(site),
                       .constraint = term_and(
                           arena, scalar_contains(arena, site->type, count),
                           term_at_most(arena, count, value_number(self, site->arguments[2])))});
    return value_of(count, site->type);
}

static Value read_line(const Site *site, const char *name) {
    Translator *self = site->translator;
    overwrite(site, 0, constant_argument(site, 1));
    if (!site->count || !site->arguments[0].type.is_pointer)
        return unknown_result(site);
    Value succeeds = value_input(self, INPUT_CHOICE, (Scalar){.bits = 1}, name);
    return value_select(self, value_truth(self, succeeds), site->arguments[0],
                        value_constant(self, num_of(0), self->pointer_type));
}

static Value read_character(Translator *self, const char *name) {
    InputKind kind = INPUT_CHOICE;
    ARRAY_EACH (entity, self->reached) {
        if (!strcmp((*entity)->name, "ungetc"))
            kind = INPUT_APPROXIMATE;
    }
    Value character =
        value_input_between(self, kind, self->int_type, name, num_of(-1), num_of(255));
    ARRAY_LAST(self->body.pending.inputs).reason =
        reason_new(self->arena, REASON_PUSHED_BACK, NULL);
    return character;
}

static Value absolute(const Site *site) {
    Translator *self = site->translator;
    Value value = value_convert(self, site->arguments[0], site->type);
    Value zero = value_constant(self, num_of(0), site->type);
    const Term *is_negative = term_less(self->arena, value_number(self, value), zero.term);
    return value_select(self, is_negative, value_operate(self, CXBinaryOperator_Sub, zero, value),
                        value);
}

static void control(const Site *site, LibraryKind kind) {
    Translator *self = site->translator;
    ProgramEdge *edge = &self->body.pending;
    Target end = {LOCATION_PROGRAM_END, true};
    if (kind == LIBRARY_ENDS) {
        emit_jump(self, end);
    } else if (kind == LIBRARY_STEP) {
        self->program.has_explicit_steps = true;
        edge->is_explicit_step = true;
        emit_flush(self, false);
    } else if (site->count) {
        const Term *holds = value_truth(self, site->arguments[0]);
        if (kind == LIBRARY_ASSERT)
            emit_case(self, term_not(self->arena, holds), end);
        edge->guard = term_and(self->arena, edge->guard, holds);
        edge->is_assumption |= kind == LIBRARY_ASSUME;
    }
}

/* NULL in the result's term stands for a result that is not modelled. */
static Value perform(const Site *site, const Entity *callee) {
    Translator *self = site->translator;
    LibraryKind kind = callee->library->kind;
    const char *name = arena_format(self->arena, "%s()", callee->name);
    bool is_integer = site->type.bits && !site->type.is_pointer;
    switch (kind) {
    case LIBRARY_NONDET:
        return value_input(self, INPUT_CHOICE, site->type, name);
    case LIBRARY_FIRST_ARGUMENT:
        return site->count ? site->arguments[0] : (Value){0};
    case LIBRARY_ABSOLUTE:
        return site->count == 1 && site->type.is_signed ? absolute(site) : (Value){0};
    case LIBRARY_LENGTH: {
        if (!is_integer)
            break;
        /* No object fills half of the memory, and a string has its terminator too. */
        Num largest = num_subtract(num_power_of_two(site->type.bits - 1), num_of(2));
        Value length =
            value_input_between(self, INPUT_APPROXIMATE, site->type, NULL, num_of(0), largest);
        ARRAY_LAST(self->body.pending.inputs).reason = unmodelled(site);
        return length;
    }
    case LIBRARY_FINDS_IN_STRING:
        return found_place(site, NULL);
    case LIBRARY_FINDS_IN_BYTES:
        return found_place(site, site->count == 3 ? &site->arguments[2] : &(Value){0});
    case LIBRARY_READS_CHARACTER:
        return read_character(self, name);
    case LIBRARY_RANDOM:
        return value_input_between(self, INPUT_CHOICE, self->int_type, name, num_of(0),
                                   scalar_maximum(self->int_type));
    case LIBRARY_ASSUME:
    case LIBRARY_ASSERT:
    case LIBRARY_STEP:
    case LIBRARY_ENDS:
        control(site, kind);
        return is_integer ? value_constant(self, num_of(0), site->type) : (Value){0};
    case LIBRARY_FREES:
        self->body.pending.frees = true;
        break;
    case LIBRARY_ALLOCA:
    case LIBRARY_MALLOC:
    case LIBRARY_CALLOC:
        return allocate(site, kind, "block");
    case LIBRARY_WRITES_BYTES:
        overwrite(site, 0, constant_argument(site, 2));
        break;
    case LIBRARY_WRITES_FIRST:
        overwrite(site, 0, UNKNOWN_SIZE);
        break;
    case LIBRARY_WRITES:
        overwrite_all(site);
        break;
    case LIBRARY_READS_BYTES:
        overwrite(site, 1, constant_argument(site, 2));
        return byte_count(site, INPUT_CHOICE, name);
    case LIBRARY_READS_ITEMS:
        overwrite(site, 0, UNKNOWN_SIZE);
        return item_count(site, name);
    case LIBRARY_SENDS_BYTES:
        return byte_count(site, INPUT_APPROXIMATE, NULL);
    case LIBRARY_READS_LINE:
        return read_line(site, name);
    case LIBRARY_RETURNS_TWICE:
        emit_problem(self, site->node,
                     (Reason){.kind = REASON_UNSUPPORTED,
                              .construct = CONSTRUCT_LIBRARY_CALL,
                              .subject = site->name});
        break;
    default:
        break;
    }
    return (Value){0};
}

Value library_call(Translator *self, const Node *call, const Entity *callee, Value *arguments) {
    CXType type = node_type(call);
    Site site = {.translator = self,
                 .node = call,
                 .name = callee->name,
                 .arguments = arguments,
                 .count = arguments ? call->children.count - 1 : 0,
                 .type = type_is_aggregate(type) ? self->pointer_type : type_scalar(self, type)};
    for (int i = 0; i < site.count; i++)
        if (may_receive_count(call, callee, i + 1))
            overwrite(&site, i, UNKNOWN_SIZE);
    Value result = type_is_aggregate(type) ? (Value){0} : perform(&site, callee);
    return result.term ? value_convert(self, result, site.type) : unknown_result(&site);
}
