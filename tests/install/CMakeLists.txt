# These tests make a release build of their own, from a git clone that they then delete.
if(DWINDLE_SANITIZE)
  return()
endif()

foreach(name clone packages)
  add_test(NAME install.${name}
           COMMAND ${PROJECT_SOURCE_DIR}/tests/vscode/with_node.sh
                   ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(install.${name} PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT DWINDLE_PACKAGES=${CMAKE_BINARY_DIR}/tests/packages)
endforeach()
set_tests_properties(install.clone PROPERTIES FIXTURES_SETUP packages TIMEOUT 1800 COST 1000)
set_tests_properties(install.packages PROPERTIES FIXTURES_REQUIRED packages)
