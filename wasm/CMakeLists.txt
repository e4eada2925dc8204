# Two modules, so that a visitor who only watches or plays never downloads the learners.
function(add_module name)
  add_executable(${name} ${ARGN})
  # Nothing here is hot, and it is mostly templates.
  target_compile_options(${name} PRIVATE -Os)
  target_link_options(${name} PRIVATE
    -lembind --emit-tsd ${name}.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    # The page compiles the module itself, once, and hands it to each worker.
    -sINCOMING_MODULE_JS_API=instantiateWasm
    # No eval, so that it runs under a content security policy.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # Eigen overflows the default stack, and iOS refuses a large maximum.
    -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=512MB)
endfunction()

add_module(engine model_bindings.cpp timeline_bindings.cpp bout_bindings.cpp)
target_link_libraries(engine PRIVATE afterstate_core)

add_module(lab training_bindings.cpp bench_bindings.cpp)
target_link_libraries(lab PRIVATE afterstate_learn)
