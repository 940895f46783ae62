cmake_minimum_required(VERSION 3.18)
project(shapefit CXX)

set(SHAPEFIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(SHAPEFIT_OUTPUT "${CMAKE_BINARY_DIR}" CACHE PATH "The folder for the .node files")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Hidden symbols keep one variant's inline functions from being merged with the other's.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_package(Threads REQUIRED)
include(cpp/cmake/eigen.cmake)

if(WIN32)
  include(cpp/cmake/windows-host.cmake)
endif()

file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.cpp)

set(library_kind MODULE)
if(APPLE)
  set(library_kind SHARED) # Zig cannot link a bundle
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON) # keeps the builder's path out of the file
endif()

function(add_variant name)
  add_library(${name} ${library_kind} ${binding_sources} ${host_sources})
  set_target_properties(${name} PROPERTIES
    PREFIX "" SUFFIX ".node" LIBRARY_OUTPUT_DIRECTORY "$<1:${SHAPEFIT_OUTPUT}>")
  target_include_directories(${name} PRIVATE cpp)
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_JS_INC} ${EIGEN_INCLUDE_DIR})
  target_compile_definitions(${name} PRIVATE
    NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS
    NODE_API_NO_EXTERNAL_BUFFERS_ALLOWED EIGEN_MPL2_ONLY EIGEN_DONT_PARALLELIZE
    EIGEN_STACK_ALLOCATION_LIMIT=16384) # a thread has 128 KB of stack under musl
  set(options -Wall -Wextra -fno-math-errno -ffp-contract=fast ${ARGN})
  if(MSVC)
    list(TRANSFORM options PREPEND /clang:)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Clang says that it is GCC 4.2, for which Eigen has assembly that fails on Windows.
    list(APPEND options -fgnuc-version=6.4)
  endif()
  target_compile_options(${name} PRIVATE ${options})
  if(APPLE)
    target_link_options(${name} PRIVATE "SHELL:-undefined dynamic_lookup")
  elseif(NOT WIN32)
    # Node.js unloads an addon with its last worker, but Zig's builds leave code to run at exit.
    # If operator new were exported, the host's would throw into another C++ library's frames.
    target_link_options(${name} PRIVATE -Wl,-z,nodelete
      -Wl,--version-script=${CMAKE_SOURCE_DIR}/cpp/cmake/exports.map)
  endif()
  target_link_libraries(${name} PRIVATE Threads::Threads)
  if(SHAPEFIT_SANITIZE)
    # With null checks on, GCC 12 cannot compile node-addon-api's typed thread-safe function.
    target_compile_options(${name} PRIVATE -fsanitize=${SHAPEFIT_SANITIZE}
      -fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute
      -fno-sanitize-recover=all -O1 -g1 -UNDEBUG)
    target_link_options(${name} PRIVATE -fsanitize=${SHAPEFIT_SANITIZE})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  elseif(NOT MSVC)
    target_link_options(${name} PRIVATE -s)
  endif()
endfunction()

add_variant(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  if(ZIG_TARGET)
    add_variant(x86-64-v3 -march=x86_64_v3)
  else()
    add_variant(x86-64-v3 -march=x86-64-v3)
  endif()
endif()
