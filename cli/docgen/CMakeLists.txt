file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(write_manual ${sources})
target_link_libraries(write_manual PRIVATE lifesearch_cli)
target_compile_definitions(write_manual PRIVATE LIFESEARCH_VERSION="${PROJECT_VERSION}")

set(man_page ${PROJECT_BINARY_DIR}/lifesearch.1)
set(completion ${PROJECT_BINARY_DIR}/lifesearch.bash)
add_custom_command(TARGET write_manual POST_BUILD COMMAND write_manual ${man_page} ${completion}
                   BYPRODUCTS ${man_page} ${completion} VERBATIM)

install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completion} RENAME lifesearch
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
