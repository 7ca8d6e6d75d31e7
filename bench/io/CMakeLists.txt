coppice_add_program(read_csv_time read_csv_time.cpp)
target_compile_options(read_csv_time PRIVATE -O2)
