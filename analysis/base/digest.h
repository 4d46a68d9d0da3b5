/* A hash of 128 bits, xxHash's XXH3, for where equal hashes are taken to mean equal data. */
#ifndef DWINDLE_BASE_DIGEST_H
#define DWINDLE_BASE_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low;
    uint64_t high;
} Digest;

Digest digest_of(const void *bytes, size_t length);

/* Each of these is the digest of the pair. */
Digest digest_with_digest(Digest self, Digest other);
Digest digest_with_string(Digest self, const char *string);
Digest digest_with_number(Digest self, int64_t number);

static inline bool digest_equal(Digest a, Digest b) {
    return a.low == b.low && a.high == b.high;
}

#endif
