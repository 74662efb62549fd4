// The program of every compiled variant.
#include "harness/serve.hpp"

// Linked with --wrap=main, the program starts here, also if a variant includes a file with a main.
extern "C" int __wrap_main(int argc, char** argv) {
  return ladder::serve(argc, argv, ladder::make_variant);
}

[[gnu::weak]] int main(int argc, char** argv) { return __wrap_main(argc, argv); }
