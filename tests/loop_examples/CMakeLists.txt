add_test(NAME examples.loops
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/expectations.py
                 $<TARGET_FILE:dwindle> ${PROJECT_SOURCE_DIR}/examples/loops)
