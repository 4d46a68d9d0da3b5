add_test(NAME harness.can_fail
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/can_fail_test.py
                 $<TARGET_FILE:dwindle_scripted>)
