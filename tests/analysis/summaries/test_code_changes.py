from dataclasses import replace

import pytest
from synthetic import study_run

from kernel_ladder import ROOT
from kernel_ladder.analysis.explain.sources import diff
from kernel_ladder.analysis.model.run import read_study
from kernel_ladder.analysis.summaries.code_changes import code_changes
from kernel_ladder.analysis.summaries.definitions import definitions

HEADER = """#pragma once
#define WIDTH(x) \\
  (x)
namespace mine {

constexpr int kTile = 32;  // {

// By bytes.
template <class T, int kN = 4>
__global__ void __launch_bounds__(kTile) slow(T* x) {
  load(x);
  x[0] = "}"[0];
  store(x);
}

template <class T, int kN = 4>
__global__ void __launch_bounds__(kTile) fast(T* x) {
  load(x);
  x[0] = Table::at(WIDTH(0));
  store(x);
}

struct alignas(16) Table {
  static int at(int);
};
int Table::at(int i) { return i; }
void unused() {}
}  // namespace mine
"""


def changes(old, new, file="a.cuh", text=HEADER):
    run = study_run()
    suffix = file.rpartition(".")[2]
    run.variants[:] = [
        replace(each, file=f"{each.name}.{suffix}", source=source, uses=[file])
        for each, source in zip(run.variants, (old, new), strict=True)
    ]
    run.sources[file] = text
    return code_changes(run, run.variants[1], diff(*run.variants)).shown


def test_a_header_falls_into_its_definitions_each_with_its_comment():
    found = definitions("a.cuh", HEADER)
    assert " ".join(each.name for each in found) == "WIDTH kTile slow fast Table Table unused"
    assert found[2].lines[0] == "// By bytes." and found[2].lines[-1] == "}"


def test_a_call_into_a_header_shows_what_it_leads_to_against_what_it_replaced():
    found = changes("void run() { slow(x); }", "void run() { fast(x); }")
    assert [(each.name, each.what) for each in found] == [
        ("fast", "against slow"),
        *[("Table", "new to this step")] * 2,
        ("WIDTH", "new to this step"),
    ]
    assert {("", "   load(x);"), ("removed", '-  x[0] = "}"[0];')} <= set(found[0].lines)


def test_other_arguments_show_what_takes_them():
    (found,) = changes("void run() { slow<int, 1>(x); }", "void run() { slow<int, 8>(x); }")
    assert (found.name, {kind for kind, _ in found.lines}) == ("slow", {""})


def test_a_python_step_shows_the_kernel_that_its_helper_holds():
    helper = '"""Kernels."""\n\n@jit\ndef fused(x):\n    return x * SCALE\n\nSCALE = 2\nOTHER = 3\n'
    found = changes("def run(x): pass", "def run(x): fused(x)", "_kernels.py", helper)
    assert [each.lines[0][1] for each in found] == ["+@jit", "+SCALE = 2"]


def test_a_python_steps_diff_leaves_its_docstring_out():
    old, new = (
        replace(each, source=f'"""{each.name}\n\nAbout it.\n"""\n\nTILE = {tile}\n')
        for each, tile in zip(study_run().variants, (1, 2), strict=True)
    )
    assert diff(old, new).lines == [("removed", "-TILE = 1"), ("added", "+TILE = 2")]


@pytest.mark.parametrize("text", ["", "}}}", "struct {", "/* open", "def (", "int x"])
@pytest.mark.parametrize("file", ["a.cuh", "a.py"])
def test_broken_code_shows_nothing(file, text):
    assert changes("a();", "b();", file, text) == []


@pytest.mark.slow
def test_every_recorded_step_shows_more_than_a_call():
    for path in ROOT.glob("reports/recorded/*/*.json.gz"):
        run = read_study(path)
        variants = {each.name: each for each in run.variants}
        for step in (each for each in run.variants if each.role == "step" and each.parent):
            own = diff(variants[step.parent], step)
            shown = code_changes(run, step, own).shown
            assert len(own.lines) + sum(len(each.lines) for each in shown) >= 15, step.file
