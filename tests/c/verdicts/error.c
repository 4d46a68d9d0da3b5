// options: --goal termination
int main(void) {
    for (int i = 0; i < 3; i++)
        i -= missing; // error: undeclared identifier 'missing'
}
