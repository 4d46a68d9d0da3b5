# Debian's tree-sitter runtime (0.20.7) corrupts the heap on deeply nested input, so the runtime
# and the C grammar come from their makers' npm packages, pinned by hash.
if(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache $ENV{XDG_CACHE_HOME}/dwindle)
elseif(DEFINED ENV{HOME})
  set(default_cache $ENV{HOME}/.cache/dwindle)
else()
  set(default_cache ${CMAKE_BINARY_DIR}/downloads)
endif()
set(DWINDLE_DOWNLOADS ${default_cache} CACHE PATH "Where fetched archives are kept")

# Unpacks the npm package into ${CMAKE_BINARY_DIR}/vendor/NAME-VERSION/package.
function(fetch_npm_package name version sha256)
  set(archive ${DWINDLE_DOWNLOADS}/${name}-${version}.tgz)
  set(folder ${CMAKE_BINARY_DIR}/vendor/${name}-${version})
  if(EXISTS ${folder}/${sha256})
    return()
  endif()
  if(NOT EXISTS ${archive})
    file(MAKE_DIRECTORY ${DWINDLE_DOWNLOADS})
    execute_process(COMMAND npm pack --silent --ignore-scripts ${name}@${version}
                    WORKING_DIRECTORY ${DWINDLE_DOWNLOADS} OUTPUT_QUIET RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "'npm pack ${name}@${version}' failed (${status}). "
                          "Install npm, or put the archive at ${archive}.")
    endif()
  endif()
  file(SHA256 ${archive} actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${archive} has the SHA-256 ${actual}, not ${sha256}. "
                        "Delete it to fetch it again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
  file(TOUCH ${folder}/${sha256})
endfunction()

fetch_npm_package(tree-sitter 0.25.0
                  016448ee8e2c23aed7e1155c118cd66cd026e6436f7394b3f3606d30bf9aaa4a)
fetch_npm_package(tree-sitter-c 0.23.6
                  88175d4425037ec0026233a44f82064a676573b1fd748fc709ae607332151243)
set(runtime ${CMAKE_BINARY_DIR}/vendor/tree-sitter-0.25.0/package/vendor/tree-sitter/lib)

file(GLOB parsers CONFIGURE_DEPENDS */src/*.c)
add_library(grammars STATIC ${runtime}/src/lib.c ${parsers}
            ${CMAKE_BINARY_DIR}/vendor/tree-sitter-c-0.23.6/package/src/parser.c)
target_include_directories(grammars SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
