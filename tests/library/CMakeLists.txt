add_test(NAME library.compiles
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compile_test.py
                 ${PROJECT_SOURCE_DIR}/analysis ${CMAKE_C_COMPILER})
