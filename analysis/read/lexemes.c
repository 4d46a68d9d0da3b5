#include "read/lexemes.h"

const Lexeme *lexemes_before(Lexemes self, int offset) {
    int low = 0;
    int high = self.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (self.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &self.items[low - 1] : NULL;
}

const Lexeme *lexemes_name_at(Lexemes self, int offset) {
    for (int start = offset; start >= offset - 1; start--) {
        const Lexeme *found = lexemes_before(self, start + 1);
        if (found && offset <= found->span.end && found->kind >= LEXEME_VARIABLE &&
            found->kind <= LEXEME_PROPERTY)
            return found;
    }
    return NULL;
}
