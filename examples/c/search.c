/* Binary search, twice. The second forgets the `+ 1`, and stalls once two elements are left. */
#include <stddef.h>

size_t find(const int *sorted, size_t count, int key) {
    size_t low = 0, high = count;
    while (low < high) { // expect: proved
        size_t middle = low + (high - low) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int square_root(int n) {
    int low = 0, high = n;
    while (low < high) { // expect: refuted
        int middle = low + (high - low) / 2;
        if (middle * middle <= n)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
