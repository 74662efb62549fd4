"""The command that runs the toy study, and ways to change that study."""

RUN = ["run", "build.strict=true", "timing.processes=2", "timing.budget=0.01", "timeout=5"]
LOOP = "variants/toy/cpu_loop.cpp"
PLANT = "// Tests plant faults here."
HEADERS = "#include <fcntl.h>\n#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n"
SMALL, LARGE = "amount=1 size=1024", "amount=1 size=8192"


def plant(place, name, fault):
    place.write(f"variants/toy/{name}.cpp", HEADERS + place.read(LOOP).replace(PLANT, fault))


def change_the_loop(place):
    """Other code, with the same result."""
    place.edit(LOOP, "terms.data()[i] + amount", "amount + terms.data()[i]")


def variants_in(paths):
    return {path.parts[4] for path in paths}
