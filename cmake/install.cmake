# What `cmake --install` and CPack lay out: a tree that works wherever it is put, with nothing from the toolchain.
#   bin/afterstate                   lib/afterstate/    the shared libraries that it needs
#   share/afterstate/{models,site}   include/afterstate, lib/cmake/afterstate    the target afterstate::core

if(APPLE)
  set_target_properties(afterstate PROPERTIES INSTALL_RPATH "@loader_path/../lib/afterstate")
else()
  set_target_properties(afterstate PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/afterstate")
endif()
# One search path for both trees. CMake would otherwise pad the build's with empty entries, each of which makes the
# loader look for libraries in the current folder.
set_target_properties(afterstate PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
install(CODE "cmake_policy(VERSION ${CMAKE_VERSION})")
install(TARGETS afterstate RUNTIME_DEPENDENCY_SET program_libraries DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET program_libraries
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
        POST_EXCLUDE_REGEXES "^(/usr)?/lib"
        DESTINATION lib/afterstate)
install(DIRECTORY models DESTINATION share/afterstate)
install(DIRECTORY dist/ DESTINATION share/afterstate/site)
install(FILES LICENSE README.md DESTINATION share/doc/afterstate)
install(DIRECTORY docs DESTINATION share/doc/afterstate)

set_target_properties(afterstate_core PROPERTIES EXPORT_NAME core)
install(TARGETS afterstate_core EXPORT afterstate DESTINATION lib INCLUDES DESTINATION include/afterstate)
install(EXPORT afterstate NAMESPACE afterstate:: FILE afterstateConfig.cmake DESTINATION lib/cmake/afterstate)
install(DIRECTORY core DESTINATION include/afterstate FILES_MATCHING PATTERN "*.hpp")
# The JSON type's name holds its library's version, so users of the target need these very headers.
install(DIRECTORY "${AFTERSTATE_TOOLCHAIN}/include/nlohmann" DESTINATION include/afterstate)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build")
include(CPack)
