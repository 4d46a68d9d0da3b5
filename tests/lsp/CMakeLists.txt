# Each NAME_test.py drives the real server through the protocol, as the test lsp.NAME.
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REGEX REPLACE "_test$" "" name ${name})
  add_test(NAME lsp.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(lsp.${name} PROPERTIES ENVIRONMENT DWINDLE=$<TARGET_FILE:dwindle>)
endforeach()
