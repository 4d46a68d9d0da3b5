foreach(program codec_test run_model time_loops)
  add_executable(${program} ${program}.c)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE read_c test_support)
endforeach()

add_test(NAME c.exact COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/differential.py
                              $<TARGET_FILE:run_model> ${CMAKE_C_COMPILER} exact 1 30)
add_test(NAME c.covers COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/differential.py
                               $<TARGET_FILE:run_model> ${CMAKE_C_COMPILER} covers 1 10)
add_test(NAME c.verdicts COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/expectations.py
                                 $<TARGET_FILE:dwindle> ${CMAKE_CURRENT_SOURCE_DIR}/verdicts)
add_test(NAME examples.c COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/expectations.py
                                 $<TARGET_FILE:dwindle> ${PROJECT_SOURCE_DIR}/examples/c)
add_test(NAME c.codec COMMAND codec_test)
add_test(NAME c.inputs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/inputs_test.py
                               $<TARGET_FILE:dwindle>)
