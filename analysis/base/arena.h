/* Region allocation. Everything in an arena is freed at once; exhausted memory ends the process
 * with EXIT_OUT_OF_MEMORY, which the parent of a worker reports as the memory limit. */
#ifndef DWINDLE_BASE_ARENA_H
#define DWINDLE_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

enum { EXIT_OUT_OF_MEMORY = 71 };

typedef struct Arena Arena;

Arena *arena_new(void);
/* For one that will grow large, and be inherited by many processes. */
void arena_prefer_large_blocks(Arena *self);
void arena_delete(Arena *self);
/* The bytes that it has taken from the system. */
size_t arena_size(const Arena *self);
/* Takes over all that `other` holds, and deletes `other`. */
void arena_adopt(Arena *self, Arena *other);

/* Zeroed room for `count` objects of `size` bytes. Never NULL. */
void *arena_alloc(Arena *self, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (size_t)(count), sizeof(Type)))

void *arena_copy(Arena *self, const void *items, size_t count, size_t size);
#define ARENA_COPY(arena, Type, items, count)                                                      \
    ((Type *)arena_copy((arena), (items), (size_t)(count), sizeof(Type)))

/* A NUL-terminated copy of `length` bytes. */
char *arena_string(Arena *self, const char *bytes, size_t length);
char *arena_format(Arena *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *self, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

_Noreturn void exit_out_of_memory(void);

#endif
