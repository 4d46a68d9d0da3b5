file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(analysis STATIC ${sources})
target_include_directories(analysis PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(analysis PUBLIC warnings grammars cjson gmp PRIVATE glpk ppl_c ppl z3 m)
