/* A file without main. */ // error: no `main`
// options: --goal termination
int f(void);
