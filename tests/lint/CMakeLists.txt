add_test(NAME lint.includes_can_fail
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)
