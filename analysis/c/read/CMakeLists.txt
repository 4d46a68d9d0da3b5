# The only target that sees libclang. Set LIBCLANG_ROOT if it is not where Debian puts it.
set(LIBCLANG_ROOT /usr/lib/llvm-19 CACHE PATH "The prefix of libclang 19")
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${LIBCLANG_ROOT}/include)
find_library(LIBCLANG_LIBRARY NAMES clang-19 clang HINTS ${LIBCLANG_ROOT}/lib)
find_path(LIBCLANG_RESOURCE_DIR include/stddef.h PATHS ${LIBCLANG_ROOT}/lib/clang/19 NO_DEFAULT_PATH)
if(NOT LIBCLANG_INCLUDE_DIR OR NOT LIBCLANG_LIBRARY OR NOT LIBCLANG_RESOURCE_DIR)
  message(FATAL_ERROR "libclang 19 is missing. On Debian, install libclang-19-dev.")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(read_c STATIC ${sources})
target_include_directories(read_c SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
target_compile_definitions(read_c PUBLIC CLANG_RESOURCE_DIR="${LIBCLANG_RESOURCE_DIR}")
target_link_libraries(read_c PUBLIC analysis PRIVATE ${LIBCLANG_LIBRARY})
