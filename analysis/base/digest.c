#include "base/digest.h"

#include <string.h>
#include <xxhash.h>

Digest digest_of(const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return (Digest){hash.low64, hash.high64};
}

static Digest join(Digest first, Digest second) {
    uint64_t words[] = {first.low, first.high, second.low, second.high};
    return digest_of(words, sizeof words);
}

Digest digest_with_string(Digest self, const char *string) {
    return join(self, digest_of(string, strlen(string)));
}

Digest digest_with_number(Digest self, int64_t number) {
    return join(self, (Digest){.low = (uint64_t)number});
}
