# `cmake --build build --target bench` prints the tables of docs/benchmarks.md for loops and LP.
add_executable(lp_bench lp_bench.c)
set_target_properties(lp_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lp_bench PRIVATE analysis)

set(command Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:dwindle>
    $<TARGET_FILE:lp_bench>)
add_custom_target(bench COMMAND ${command} USES_TERMINAL DEPENDS dwindle lp_bench)
# The smallest sizes only, for the answers and not for the times.
add_test(NAME bench.answers COMMAND ${command} --smallest)
