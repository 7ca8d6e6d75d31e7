// Catch2 2.13 is a header that holds `main`; Catch2 3 links it from a library.
#define CATCH_CONFIG_MAIN
#include "support/catch.hpp"
