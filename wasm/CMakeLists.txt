# One module for each of Watch, Play, Train and the protocol bot, so that a visitor downloads only what they use.
function(add_module name)
  add_executable(${name} ${ARGN})
  # Nothing here is hot, and it is mostly templates.
  target_compile_options(${name} PRIVATE -Oz)
  target_link_options(${name} PRIVATE
    -Oz -lembind --emit-tsd ${name}.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    # The page compiles the module itself, once, and hands it to each worker.
    -sINCOMING_MODULE_JS_API=instantiateWasm
    # No eval, so that it runs under a content security policy.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # Eigen overflows the default stack, and iOS refuses a large maximum.
    -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=512MB)
endfunction()

# The same goes for the sources that read and write JSON, which are most of the code by size.
get_target_property(core_sources afterstate_core SOURCES)
foreach(source ${core_sources})
  file(STRINGS "${source}" uses_json REGEX "<nlohmann/json.hpp>")
  if(uses_json)
    set_source_files_properties("${source}" TARGET_DIRECTORY afterstate_core PROPERTIES COMPILE_OPTIONS -Oz)
  endif()
endforeach()

add_module(engine model_bindings.cpp timeline_bindings.cpp)
target_link_libraries(engine PRIVATE afterstate_core)
# The smaller allocator, for the module that every visitor downloads. A search keeps its memory between moves.
target_link_options(engine PRIVATE -sMALLOC=emmalloc)

add_module(arena bout_bindings.cpp)
target_link_libraries(arena PRIVATE afterstate_core)

add_module(lab training_bindings.cpp bench_bindings.cpp)
target_link_libraries(lab PRIVATE afterstate_learn)

add_module(bot protocol_bindings.cpp)
target_compile_definitions(bot PRIVATE AFTERSTATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(bot PRIVATE afterstate_core)
