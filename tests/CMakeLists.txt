find_package(Catch2 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp learn/*.cpp)
add_executable(afterstate_tests ${sources})
target_compile_definitions(afterstate_tests PRIVATE AFTERSTATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(afterstate_tests PRIVATE afterstate_learn Eigen3::Eigen Catch2::Catch2WithMain)
# The tests spend their time in the libraries, and compile much faster like this.
target_compile_options(afterstate_tests PRIVATE -O0)

include(Catch)
catch_discover_tests(afterstate_tests DISCOVERY_MODE PRE_TEST)
