from pathlib import Path

import pytest

from kernel_ladder.workflow.studies import flags


@pytest.mark.parametrize(
    ("given", "compiling", "linking"),
    [
        (["--use_fast_math", "-ftz=true", "-lineinfo", "-maxrregcount", "64"], [], []),
        (["-Xptxas", "-DA", "-gencode arch=compute_90,code=sm_90"], [], []),
        (["-DA=1", "-D", "B", "-D C=3", "--define-macro=D"], ["-DA=1", "-DB", "-DC=3", "-DD"], []),
        (["-Imy headers", "--std", "c++20"], ["-Imy headers", "-std=c++20"], []),
        (["-Xcompiler=-fopenmp,-mavx2"], ["-fopenmp", "-mavx2"], ["-fopenmp", "-mavx2"]),
        (
            ["-Llib", "-lz", "-lcublasLt", "-lcurl", "-ltorch"],
            [],
            ["-Llib", "-lz", "-lcurl", "-ltorch"],
        ),
    ],
)
def test_gxx_gets_only_what_means_something_to_it(given, compiling, linking):
    assert (flags.for_gxx(given), flags.for_gxx_linking(given)) == (compiling, linking)


def test_an_option_may_share_an_item_with_its_value():
    assert flags.for_nvcc(["-Xptxas -O2", "-Imy headers"]) == ["-Xptxas", "-O2", "-Imy headers"]
    assert flags.folders("-I", ["-I a", "-Lb", "-I/c"], Path("/p")) == [Path("/p/a"), Path("/c")]
