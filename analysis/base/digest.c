#include "base/digest.h"

#include <string.h>
#include <xxhash.h>

Digest digest_of(const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return (Digest){hash.low64, hash.high64};
}

Digest digest_with_digest(Digest self, Digest other) {
    uint64_t words[] = {self.low, self.high, other.low, other.high};
    return digest_of(words, sizeof words);
}

Digest digest_with_string(Digest self, const char *string) {
    return digest_with_digest(self, digest_of(string, strlen(string)));
}

Digest digest_with_number(Digest self, int64_t number) {
    return digest_with_digest(self, (Digest){.low = (uint64_t)number});
}
