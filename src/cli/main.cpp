#include "cli/commands.hpp"

int main(int argc, char** argv) { return earshot::cli::runCommandLine({argv + 1, argv + argc}); }
