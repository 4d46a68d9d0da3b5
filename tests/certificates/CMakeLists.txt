add_executable(write_terms write_terms.c)
set_target_properties(write_terms PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write_terms PRIVATE test_support)

set(confirm ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/confirm.py)
add_test(NAME certificates.terms COMMAND ${confirm} --writer $<TARGET_FILE:write_terms>)
add_test(NAME certificates.inputs COMMAND ${confirm} --dwindle $<TARGET_FILE:dwindle>)
set_tests_properties(certificates.terms certificates.inputs PROPERTIES SKIP_RETURN_CODE 77)
