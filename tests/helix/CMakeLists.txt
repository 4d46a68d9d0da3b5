add_test(NAME helix.session
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/session_test.py)
set_tests_properties(helix.session PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                     "DWINDLE=$<TARGET_FILE:dwindle>;DWINDLE_HELIX=${CMAKE_BINARY_DIR}/helix")
