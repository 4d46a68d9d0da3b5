#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifndef __has_feature /* clang's way to tell of a sanitizer */
#define __has_feature(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
/* Poisoned bytes after each object let AddressSanitizer see overruns inside an arena. */
enum { GAP = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { FIRST_BLOCK_SIZE = 2048, LARGEST_BLOCK_SIZE = 2 << 20 };

/* Each block with huge pages is a mapping of its own, which a fork has to copy. */
enum { HUGE_PAGE = 2 << 20, BLOCKS_IN_LARGE_ONE = 16 };

typedef struct Block {
    struct Block *previous;
    alignas(max_align_t) char bytes[];
} Block;

struct Arena {
    Block *last;
    char *free;
    size_t room;
    size_t next_size;
    size_t size;
};

void exit_out_of_memory(void) {
    _Exit(EXIT_OUT_OF_MEMORY);
}

Arena *arena_new(void) {
    Arena *self = calloc(1, sizeof *self);
    if (!self)
        exit_out_of_memory();
    self->next_size = FIRST_BLOCK_SIZE;
    return self;
}

void arena_prefer_large_blocks(Arena *self) {
    self->next_size = (size_t)BLOCKS_IN_LARGE_ONE * LARGEST_BLOCK_SIZE;
}

void arena_delete(Arena *self) {
    if (!self)
        return;
    while (self->last) {
        Block *previous = self->last->previous;
        free(self->last);
        self->last = previous;
    }
    free(self);
}

size_t arena_size(const Arena *self) {
    return self->size;
}

void arena_adopt(Arena *self, Arena *other) {
    Block **first = &other->last;
    while (*first)
        first = &(*first)->previous;
    *first = self->last;
    self->last = other->last;
    self->size += other->size;
    free(other);
}

/* Huge pages cost less to fill, and far less to fork. */
static Block *allocate_block(size_t bytes) {
    if (bytes < HUGE_PAGE)
        return malloc(bytes);
    void *block = NULL;
    if (posix_memalign(&block, HUGE_PAGE, bytes) == 0)
        madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

static char *add_block(Arena *self, size_t size) {
    Block *block = allocate_block(sizeof *block + size);
    if (!block)
        exit_out_of_memory();
    block->previous = self->last;
    self->last = block;
    self->size += size;
    return block->bytes;
}

static void *reserve(Arena *self, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        exit_out_of_memory();
    if (bytes >= self->next_size / 2)
        return add_block(self, bytes);
    size_t taken = (bytes + GAP + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (taken >= self->room) {
        self->room = self->next_size - sizeof(Block);
        self->free = add_block(self, self->room);
        ASAN_POISON_MEMORY_REGION(self->free, self->room);
        if (self->next_size < LARGEST_BLOCK_SIZE)
            self->next_size *= 2;
    }
    void *result = self->free;
    self->free += taken;
    self->room -= taken;
    ASAN_UNPOISON_MEMORY_REGION(result, bytes);
    return result;
}

void *arena_alloc(Arena *self, size_t count, size_t size) {
    return memset(reserve(self, count, size), 0, count * size);
}

void *arena_copy(Arena *self, const void *items, size_t count, size_t size) {
    void *copy = reserve(self, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_string(Arena *self, const char *bytes, size_t length) {
    char *copy = reserve(self, length + 1, 1);
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_vformat(Arena *self, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        exit_out_of_memory();
    char *text = reserve(self, (size_t)length + 1, 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(self, format, arguments);
    va_end(arguments);
    return text;
}
