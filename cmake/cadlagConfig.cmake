# find_package(cadlag) gives the targets cadlag::cadlag, which is shared, and cadlag::static.
get_filename_component(_cadlag_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_cadlag_search HINTS "${_cadlag_prefix}" NO_DEFAULT_PATH
    PATH_SUFFIXES lib lib64 "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
find_library(cadlag_SHARED_LIBRARY "${CMAKE_SHARED_LIBRARY_PREFIX}cadlag${CMAKE_SHARED_LIBRARY_SUFFIX}"
    ${_cadlag_search})
find_library(cadlag_STATIC_LIBRARY libcadlag.a ${_cadlag_search})

if(NOT cadlag_SHARED_LIBRARY AND NOT cadlag_STATIC_LIBRARY)
    set(cadlag_FOUND FALSE)
    set(cadlag_NOT_FOUND_MESSAGE "${_cadlag_prefix} has no cadlag library: install it there from \
the release archive, or with `cargo cinstall`")
endif()

if(cadlag_SHARED_LIBRARY AND NOT TARGET cadlag::cadlag)
    add_library(cadlag::cadlag SHARED IMPORTED)
    set_target_properties(cadlag::cadlag PROPERTIES
        IMPORTED_LOCATION "${cadlag_SHARED_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${_cadlag_prefix}/include")
endif()

if(cadlag_STATIC_LIBRARY AND NOT TARGET cadlag::static)
    include(CMakeFindDependencyMacro)
    find_dependency(Threads)
    add_library(cadlag::static STATIC IMPORTED)
    set_target_properties(cadlag::static PROPERTIES
        IMPORTED_LOCATION "${cadlag_STATIC_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${_cadlag_prefix}/include"
        INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS};m")
endif()
