# Where tree-sitter highlights C in Neovim, this parser highlights the `ltl` comments.
add_library(neovim_ltl_parser MODULE ${PROJECT_SOURCE_DIR}/grammar/ltl/src/parser.c)
set_target_properties(neovim_ltl_parser PROPERTIES PREFIX "" OUTPUT_NAME ltl SUFFIX .so
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/parser
                      COMPILE_OPTIONS "" LINK_OPTIONS "") # Neovim cannot load sanitized code
add_dependencies(dwindle neovim_ltl_parser)

# Neovim loads this package by itself when PREFIX/share is among $XDG_DATA_DIRS.
set(plugin share/nvim/site/pack/dwindle/start/dwindle)
install(DIRECTORY neovim/ DESTINATION ${plugin} PATTERN queries EXCLUDE)
install(TARGETS neovim_ltl_parser DESTINATION ${plugin}/parser)
set(queries ${PROJECT_SOURCE_DIR}/grammar/ltl/queries)
install(FILES ${queries}/c-injections.scm DESTINATION ${plugin}/queries/c RENAME injections.scm)
install(FILES ${queries}/highlights.scm DESTINATION ${plugin}/queries/ltl)

# The folder helix/ of the build has the layout of ~/.config/helix.
set(helix ${CMAKE_BINARY_DIR}/helix)
add_library(helix_loop_parser MODULE ${PROJECT_SOURCE_DIR}/grammar/loop/src/parser.c)
set_target_properties(helix_loop_parser PROPERTIES PREFIX "" OUTPUT_NAME loop SUFFIX .so
                      LIBRARY_OUTPUT_DIRECTORY ${helix}/runtime/grammars
                      COMPILE_OPTIONS "" LINK_OPTIONS "")
add_dependencies(dwindle helix_loop_parser)
configure_file(helix/languages.toml ${helix}/languages.toml COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/grammar/loop/queries/highlights.scm
               ${helix}/runtime/queries/mlc/highlights.scm COPYONLY)
install(DIRECTORY ${helix} DESTINATION share/dwindle)
