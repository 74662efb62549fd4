// The program of every compiled variant.
#include "harness/serve.hpp"

int main(int argc, char** argv) { return ladder::serve(argc, argv, ladder::make_variant); }
