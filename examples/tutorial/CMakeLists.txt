cmake_minimum_required(VERSION 3.20)
project(tutorial C CXX)
find_package(cadlag 0.1 REQUIRED)

add_executable(tutorial tutorial.cpp)
target_compile_features(tutorial PRIVATE cxx_std_17)
target_link_libraries(tutorial cadlag::cadlag)

add_executable(tutorial_static tutorial.c)
target_link_libraries(tutorial_static cadlag::static)
