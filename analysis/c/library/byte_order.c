/* Swapping bytes. Many programs need nothing else from the builtins. */
#include "c/library/models.h"

static unsigned long long bytes_reverse(unsigned long long value, int width) {
    unsigned long long reversed = 0;
    for (int done = 0; done < width; done += 8, value >>= 8)
        reversed = reversed << 8 | (value & 255);
    return reversed;
}

#define SWAPPER(function, name, width)                                                             \
    __UINT##width##_TYPE__ function(__UINT##width##_TYPE__ value) {                                \
        return (__UINT##width##_TYPE__)bytes_reverse(value, width);                                \
    }                                                                                              \
    __UINT##width##_TYPE__ SUMMARY(name)(__UINT##width##_TYPE__ value) {                           \
        return __dwindle_any_uint##width(0, value);                                                \
    }

#define SWAPS_BYTES(name, width) SWAPPER(BUILTIN(name), name, width)

SWAPS_BYTES(bswap16, 16)
SWAPS_BYTES(bswap32, 32)
SWAPS_BYTES(bswap64, 64)

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define NETWORK_ORDER(name, width)                                                                 \
    __UINT##width##_TYPE__ name(__UINT##width##_TYPE__ value) {                                    \
        return value;                                                                              \
    }
#else
#define NETWORK_ORDER(name, width) SWAPPER(name, name, width)
#endif

NETWORK_ORDER(htons, 16)
NETWORK_ORDER(ntohs, 16)
NETWORK_ORDER(htonl, 32)
NETWORK_ORDER(ntohl, 32)
