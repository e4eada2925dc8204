# The build toolchain. scripts/toolchain.mjs installs it into .toolchain/ and reinstalls it when this file changes.
channels:
  - conda-forge
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - emscripten=4.0.9
  - nodejs=24
  - clang-tools=21
  - catch2=3.16
  - nlohmann_json=3.12
  - eigen=5.0
  - xsimd=14.2
  - cli11=2.7
  - fmt=12.2
  - tbb-devel=2023
  - libonnx=1.22
  - onnxruntime-cpp=1.24.*=*cpu
  - cpp-httplib=0.43
  - indicators=2.3
  - mpich=5
