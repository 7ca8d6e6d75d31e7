find_package(CLI11 REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(COPPICE_BUILD_TESTS)
  list(REMOVE_ITEM cli_sources grow.cpp) # The tests compile it, together with their own learners.
endif()
coppice_add_program(coppice_cli ${cli_sources})
target_link_libraries(coppice_cli PRIVATE CLI11::CLI11 Iconv::Iconv nlohmann_json::nlohmann_json)
target_compile_definitions(coppice_cli PRIVATE COPPICE_VERSION="${PROJECT_VERSION}")
set_target_properties(coppice_cli PROPERTIES OUTPUT_NAME coppice
                                             RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")

# It builds fastest in two halves: the learners, and everything else.
set_target_properties(coppice_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(grow.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
