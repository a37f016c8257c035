target_compile_options(lifesearch_engine PUBLIC -g -fsanitize=fuzzer-no-link,address,undefined
                                                -fno-sanitize-recover=all -Wno-pass-failed)
target_link_options(lifesearch_engine PUBLIC -fsanitize=fuzzer-no-link,address,undefined)

add_executable(readers_fuzzer readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer PRIVATE lifesearch_engine)
target_link_options(readers_fuzzer PRIVATE -fsanitize=fuzzer)
