__attribute__((weak)) int by_assembly(void) { return 1; }
__attribute__((weak)) int by_resolver(void) { return 1; }
__attribute__((weak)) int kept(void) { return 1; }

void first(void) {
    for (int i = 0; i < 9; i += by_assembly()) { // expect: unknown
    }
}

void second(void) {
    for (int i = 0; i < 9; i += by_resolver()) { // expect: unknown
    }
}

int main(void) {
    for (int i = 0; i < 9; i += kept()) { // expect: proved
    }
}
