find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 2.13)
  message(FATAL_ERROR "coppice's tests need Catch2 2.13 or later, found ${Catch2_VERSION}")
endif()
find_package(nlohmann_json REQUIRED)

set(COPPICE_HOT_TEST_FLAGS "" CACHE STRING "More flags for tests/support, where tests spend their time")

# Sources are merged, so that they share what they instantiate. The names in the unnamed namespaces
# of one part must differ. .ci/tidy divides the test cases in the same way.
function(add_test_part name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE coppice::coppice Catch2::Catch2 nlohmann_json::nlohmann_json)
  target_link_libraries(coppice_tests PRIVATE ${name})
endfunction()

function(glob_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

glob_sources(support support)
glob_sources(outer_cases select table)
glob_sources(programs_of_their_own fuzz mistakes package platforms portable)
glob_sources(core_cases ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM core_cases ${support} ${outer_cases} ${programs_of_their_own})
list(REMOVE_ITEM support support/fit.cpp support/main.cpp)

include_directories(.)
add_compile_definitions(COPPICE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}"
                        COPPICE_CXX="${CMAKE_CXX_COMPILER}")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_compile_definitions(COPPICE_COUNTS_ALLOCATIONS)
  add_link_options(LINKER:--wrap=malloc,--wrap=_Znwm)
endif()

coppice_add_program(coppice_tests)
add_test(NAME coppice_tests COMMAND coppice_tests)
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(coppice_tests PRIVATE Catch2::Catch2WithMain)
else()
  add_test_part(coppice_test_main support/main.cpp)
endif()

# The linker keeps the first copy of each inline function, so the optimised parts go first.
add_test_part(coppice_test_learners support/fit.cpp)
add_test_part(coppice_test_support ${support})
add_test_part(coppice_core_cases ${core_cases})
add_test_part(coppice_outer_cases ${outer_cases})
set_target_properties(coppice_test_learners coppice_test_support
                      PROPERTIES COMPILE_FLAGS "${COPPICE_HOT_TEST_FLAGS}")

if(TARGET coppice_cli)
  add_dependencies(coppice_tests coppice_cli)
  target_compile_definitions(coppice_core_cases PRIVATE COPPICE_CLI="$<TARGET_FILE:coppice_cli>")
  # The command line needs the same learners, which are the slowest thing to compile.
  target_sources(coppice_test_learners PRIVATE ../examples/cli/grow.cpp)
  target_link_libraries(coppice_cli PRIVATE coppice_test_learners)
endif()
