find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 2.13)
  message(FATAL_ERROR "coppice's tests need Catch2 2.13 or later, found ${Catch2_VERSION}")
endif()
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
coppice_add_program(coppice_tests ${test_sources})
target_include_directories(coppice_tests PRIVATE .)
target_link_libraries(coppice_tests PRIVATE nlohmann_json::nlohmann_json Catch2::Catch2
                                            $<TARGET_NAME_IF_EXISTS:Catch2::Catch2WithMain>)
target_compile_definitions(coppice_tests PRIVATE COPPICE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}"
                                                 COPPICE_CXX="${CMAKE_CXX_COMPILER}")
if(TARGET coppice_cli)
  add_dependencies(coppice_tests coppice_cli)
  target_compile_definitions(coppice_tests PRIVATE COPPICE_CLI="$<TARGET_FILE:coppice_cli>")
endif()

target_precompile_headers(coppice_tests PRIVATE support/catch.hpp <Eigen/Core>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_test(NAME coppice_tests COMMAND coppice_tests)
