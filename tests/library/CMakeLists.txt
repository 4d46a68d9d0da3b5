add_test(NAME library.compiles
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compile_test.py
                 ${PROJECT_SOURCE_DIR}/analysis ${CMAKE_C_COMPILER})

# The models define the names of the C library, so the tests load them as a module that binds its
# own calls to itself. The arguments are what the imagined program uses.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/analysis/c/library/*.c)
function(add_models name)
  list(TRANSFORM ARGN PREPEND USES_)
  add_library(${name} MODULE ${models})
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/analysis)
  target_compile_definitions(${name} PRIVATE errno=model_errno ${ARGN})
  target_compile_options(${name} PRIVATE -O0 -ffreestanding -fno-builtin -fno-stack-protector)
  target_link_options(${name} PRIVATE -Wl,-Bsymbolic)
endfunction()

# The models take streams and structs as void pointers.
add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)

add_models(plain_models errno atexit on_exit at_quick_exit scanf feof)
add_models(lending_models errno fmemopen setvbuf ungetc setlocale)
add_models(pushback_models errno ungetc)

foreach(topic strings numbers formats program streams)
  set(program library_${topic}_test)
  add_executable(${program} ${topic}_test.c machine.c oracle.c ../support/expect.c)
  set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/analysis ..)
  target_compile_definitions(${program} PRIVATE PLAIN_MODELS="$<TARGET_FILE:plain_models>"
                             LENDING_MODELS="$<TARGET_FILE:lending_models>"
                             PUSHBACK_MODELS="$<TARGET_FILE:pushback_models>")
  target_link_libraries(${program} PRIVATE warnings m ${CMAKE_DL_LIBS})
  add_dependencies(${program} plain_models lending_models pushback_models)
  add_test(NAME library.${topic} COMMAND ${program})
endforeach()
