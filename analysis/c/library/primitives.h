/* What the models of the C library are made of. The reader parses this header and the models for
 * the user's target, so they include nothing else, and take their types from predefined macros.
 *
 * A function's definition says exactly what it does, and the interpreter runs it. A proof needs
 * less. If there is a SUMMARY, that stands for the function in proofs, and in a run where the
 * definition gives up. It has the same parameters, and allows all that the function can do. A
 * summary, or else a definition, is expanded at each call unless it has a loop or is recursive.
 * The inputs of a summary are the first that the definition reads, in the same order. A definition
 * that reads inputs need not offer all that can happen, so only counterexamples rest on it.
 *
 * USES_name is defined for each function or variable that the user's file needs and does not
 * define. */
#ifndef DWINDLE_C_LIBRARY_PRIMITIVES_H
#define DWINDLE_C_LIBRARY_PRIMITIVES_H

// NOLINTBEGIN(bugprone-reserved-identifier): no name of the user's may be among them

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ssize_t;
typedef __builtin_va_list va_list;

#define NULL ((void *)0)
#define WHOLE_OBJECT ((size_t)-1)

#define SUMMARY(name) __dwindle_summary_##name
/* The model of `__builtin_name`, where no library function `name` serves. */
#define BUILTIN(name) __dwindle_builtin_##name
/* A function by this name reads one input, which is shown under `name` and which no summary has. */
#define NAMED_INPUT(name) __named_input_##name
/* Programs have functions of their own by this name, so the model holds only if a system header
 * declares it. */
#ifdef __clang__
#define IF_DECLARED __attribute__((annotate("if declared")))
#else
#define IF_DECLARED
#endif

/* The primitives of the next three families are known by their prefix, and may be declared with
 * any types. Bounds count as mathematical integers, and the result is also within its type. */

/* An input from `low` to `high`: each value really occurs, and a counterexample lists it. */
int __dwindle_input_int(int low, int high);
ssize_t __dwindle_input_count(int low, size_t high);
size_t __dwindle_input_size(size_t low, size_t high);
long __dwindle_input_long(long low, long high);
long long __dwindle_input_long_long(long long low, long long high);
unsigned long long __dwindle_input_unsigned_long_long(int low, unsigned long long high);

/* Some value from `low` to `high`, which no counterexample can choose. The other arguments are
 * what it is computed from: their values, and so the reads behind them, matter wherever it does. */
int __dwindle_some_int(int low, int high, ...);
unsigned __dwindle_some_unsigned(unsigned low, unsigned high, ...);
ssize_t __dwindle_some_count(int low, size_t high, ...);
size_t __dwindle_some_size(size_t low, size_t high, ...);

/* Likewise, any value of the type. A pointer may lead to any object that has been kept. The first
 * argument is like the others, and 0 will do. */
int __dwindle_any_int(int origin, ...);
long __dwindle_any_long(int origin, ...);
long long __dwindle_any_long_long(int origin, ...);
unsigned long __dwindle_any_unsigned_long(int origin, ...);
unsigned long long __dwindle_any_unsigned_long_long(int origin, ...);
__UINT8_TYPE__ __dwindle_any_uint8(int origin, ...);
__UINT16_TYPE__ __dwindle_any_uint16(int origin, ...);
__UINT32_TYPE__ __dwindle_any_uint32(int origin, ...);
__UINT64_TYPE__ __dwindle_any_uint64(int origin, ...);
__WINT_TYPE__ __dwindle_any_wint(int origin, ...);
float __dwindle_any_float(int origin, ...);
double __dwindle_any_double(int origin, ...);
long double __dwindle_any_long_double(int origin, ...);
void *__dwindle_any_pointer(int origin, ...);

/* 1, or else 0 in runs that proofs cover and no counterexample counts on. */
int __dwindle_succeeds(void);

/* A new object on the heap, of zeroes or of arbitrary bytes. `is_zeroed` is a constant. */
void *__dwindle_allocate(size_t size, int is_zeroed);
/* Ends the life of such an object. It is an invalid access unless `block` is its start or null. */
void __dwindle_release(void *block);
/* The size that `block` was allocated with. Proofs know nothing of it. */
size_t __dwindle_size(const void *block);

/* These keep pointers and unknown values whole. Proofs only know that the bytes change. */
void __dwindle_copy(void *target, const void *source, size_t size); /* gives up on an overlap */
void __dwindle_move(void *target, const void *source, size_t size);
void __dwindle_fill(void *target, int byte, size_t size);

/* The bytes become arbitrary: any contents really occur. */
void __dwindle_receive(void *target, size_t size);
/* The bytes become unknown; with WHOLE_OBJECT, all of the object. Null is passed over. */
void __dwindle_scramble(void *target, size_t size);
/* The library keeps the pointer, or stores it, or returns another one into the same object. */
void __dwindle_keep(const void *pointer);
/* Scrambles every object that has been kept, or whose address is in memory or in a global. */
void __dwindle_scramble_kept(void);
/* In a variadic function: keeps and scrambles what its further arguments point to. */
void __dwindle_scramble_arguments(void);
/* Scrambles what `%n` may store, through the further arguments or else through a va_list. */
void __dwindle_scramble_counts(const char *format);
/* Stands for code that is not seen. It is given the arguments, and may call those that are
 * functions. */
void __dwindle_unseen(int unused, ...);

/* Correctly rounded. Proofs know nothing of it. */
double __dwindle_square_root(double value);

/* Ends the program at once. */
void __dwindle_end(void);
/* Runs the file's functions with the attribute `destructor`. A program that has any, or uses
 * `atexit` or `on_exit`, passes the result of `main` to the model of `exit`. */
void __dwindle_destructors(void);
/* Discards the run unless the condition holds. */
void __dwindle_assume(int condition);
/* The definition does not cover this case. Its summary takes over, from the state at the call. The
 * same happens where an unknown value decides one of its branches. */
void __dwindle_give_up(void);
/* No model covers this: the function that made the call becomes unsupported. */
void __dwindle_unsupported(void);

// NOLINTEND(bugprone-reserved-identifier)

#endif
