add_test(NAME refute.runs
         COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run.py $<TARGET_FILE:dwindle>
                 ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB endless CONFIGURE_DEPENDS endless/*)
add_test(NAME refute.certificates
         COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/tests/certificates/confirm.py
                 --dwindle $<TARGET_FILE:dwindle> ${endless})
set_tests_properties(refute.certificates PROPERTIES SKIP_RETURN_CODE 77)
