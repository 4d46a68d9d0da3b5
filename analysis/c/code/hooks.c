#include "c/code/hooks.h"

#include <string.h>

bool hook_is_defined_by(const CodeFunction *function) {
    static const char *const names[] = {
        "malloc",    "calloc",   "realloc", "free",     "_malloc_r", "_free_r",  "_sbrk",
        "_sbrk_r",   "_read",    "_read_r", "_write",   "_write_r",  "_open",    "_open_r",
        "_close",    "_close_r", "_lseek",  "_lseek_r", "_fstat",    "_fstat_r", "_isatty",
        "_isatty_r", "__read",   "__write", "fputc",    "fgetc"};
    if (!function->is_exported || (!function->instructions.count && !code_is_left_out(function)))
        return false;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcmp(function->name, names[i]))
            return true;
    return false;
}

/* Those that allocate, or use a stream or a descriptor. */
static bool may_call_hook(const CodeFunction *function) {
    static const char *const stems[] = {"printf", "scanf", "put",    "get",   "read",   "write",
                                        "open",   "close", "seek",   "flush", "perror", "alloc",
                                        "dup",    "qsort", "rewind", "tell"};
    if (function->model == NO_INDEX || !function->is_standard || function->is_library)
        return false;
    for (size_t i = 0; i < sizeof stems / sizeof *stems; i++)
        if (strstr(function->name, stems[i]))
            return true;
    return false;
}

void hooks_mark(Code *code) {
    bool are_called = false;
    ARRAY_EACH (function, code->functions)
        are_called |= may_call_hook(function);
    ARRAY_EACH (function, code->functions)
        function->is_handler |= are_called && hook_is_defined_by(function);
}
