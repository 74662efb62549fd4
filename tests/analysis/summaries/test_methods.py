from dataclasses import replace

from synthetic import measured, processes, profile, result, view

from kernel_ladder.analysis.summaries.methods import methods


def test_it_tells_the_machine_the_tools_and_the_sampling_of_the_run():
    hot = processes(1, throttle_reasons=[0x40], converged=False, sm_mhz=[1200])
    shown = view([measured("00_a", 8, 2, profile=profile({})), measured("01_b", 8, 1, timings=hot)])
    shown.run.provenance.config["timing"] = {"precision": 0.02}
    facts = [
        "one Test Card (sm_90, 100 SMs, 64 GiB, driver 1.0), in a host with 4 cores of Test CPU",
        "nvcc 13 for sm_90 and g++ 13",
        "CUDA events, with L2 flushed before each sample",
        "medians of 3 processes, each with 3 samples",
        "to 2%; 1 of 2 times ran out",
        "1,200–1,500 MHz",
        "disturbed 1 of the times",
        "Nsight Compute 2025",
        "2020-01-01, from commit abc",
    ]
    assert [fact for fact in facts if fact not in methods(shown)] == []


def test_it_claims_nothing_that_the_run_lacks():
    text = methods(view([result("cpu_x", 8, 2)], card=None))
    assert "with no GPU" in text and "leaves out the spread between processes" in text
    absent = ["Nsight", "Energy", "ceilings", "MHz", "Student", "disturbed"]
    assert [word for word in absent if word in text] == []


def test_imported_counters_were_neither_built_nor_verified_nor_timed_here():
    shown = view([result("00_a", 8, 2, timings=[], profile=profile({}))])
    shown.run = replace(shown.run, provenance=replace(shown.run.provenance, nvcc=None, gxx=""))
    shown.run.provenance.config["import"] = ["a.csv"]
    text = methods(shown)
    assert "Nsight Compute" in text
    assert [word for word in ("compiled", "reference", "timed", "commit") if word in text] == []
