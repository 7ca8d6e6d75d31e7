add_benchmark(time_grid time_grid.cpp FLAGS ${native})
add_benchmark(score_tune score_tune.cpp FLAGS -O2)
set_target_properties(time_grid score_tune PROPERTIES EXCLUDE_FROM_ALL ON)
