file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(afterstate_core STATIC ${sources})
add_library(afterstate::core ALIAS afterstate_core)
target_compile_features(afterstate_core PUBLIC cxx_std_20)
target_include_directories(afterstate_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(afterstate_core PUBLIC "$<BUILD_LOCAL_INTERFACE:nlohmann_json::nlohmann_json>"
                      PRIVATE "$<BUILD_LOCAL_INTERFACE:xsimd>")

# Forced inlining makes each flood one huge function, which GCC takes many minutes to instrument.
if(AFTERSTATE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(game/movegen.cpp PROPERTIES COMPILE_DEFINITIONS "flatten=unused;always_inline=unused")
endif()
