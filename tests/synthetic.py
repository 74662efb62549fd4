"""Made-up runs of a GPU, for testing what is derived from them."""

from dataclasses import replace

from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.model import run
from kernel_ladder.analysis.model.page_spec import PageSpec

CARD = run.Gpu("Test Card", "sm_90", 100, 2**36, 2**25, 1500, 2000, "1.0", 300.0)


def variant(name, parent=None):
    role = "step" if name[0].isdigit() else "baseline"
    runs_on = "cpu" if name.startswith("cpu_") else "gpu"
    return run.Variant(name, role, runs_on, name, "", parent, f"{name}.cu", "", "print", [], {})


def timing(*samples_ms, reasons=(0,)):
    return run.Timing("2020-01-01", [*samples_ms], True, "events", "cold", [1500], [*reasons], 0)


def result(name, size, ms, **fields):
    known = {"work": size, "unit": "B", "timings": [timing(ms)]}
    return run.Result(name, f"size={size}", True, "ok", **known | fields)


def processes(ms, spread=0.002, **fields):
    """Three processes whose medians are `ms` and that share to either side of it."""
    medians = [ms * (1 - spread), ms, ms * (1 + spread)]
    return [replace(timing(each * 0.999, each, each * 1.001), **fields) for each in medians]


def measured(name, size, ms, spread=0.002, **fields):
    """A result with a known spread. That of `result` is unknown, so it claims no speed-up."""
    return result(name, size, ms, **{"timings": processes(ms, spread)} | fields)


def ceiling(name, rate):
    case = f"ceiling={name} size=1"
    return run.Result("00_probes", case, True, "ok", work=rate * 1e6, unit="B", timings=[timing(1)])


def profile(*counters):
    launches = [run.Launch(f"k{i}", f"k{i}", each, {}, [], []) for i, each in enumerate(counters)]
    return run.Profile("ok", launches=launches)


def study_run(results=None, study="made_up", card=CARD, machine="test-card", ceilings=()):
    results = results or [result("00_a", 10**6, 4), result("01_b", 10**6, 1)]
    names = list(dict.fromkeys(each.variant for each in results))
    parents = [None, *names]
    return run.StudyRun(
        format=run.FORMAT,
        study=study,
        machine=run.Machine(machine, "Test CPU", 4, card),
        provenance=run.Provenance("2020-01-01", "abc", 1, "13", "13", "2025", "sm_90", [], [], {}),
        outline=PageSpec(study, "", {"size": "bytes"}, [], "size", [], {}, []),
        sweeps=[run.Sweep("default", "", [list(dict.fromkeys(r.case for r in results))], [])],
        variants=[variant(name, parents[i]) for i, name in enumerate(names)],
        ceilings=list(ceilings),
        results=results,
        notes=[],
    )


def view(results=None, **settings):
    return DisplayedRun(study_run(results, **settings), "recorded")


def save(folder, *runs):
    folder.mkdir(parents=True, exist_ok=True)
    for each in runs:
        (folder / f"{each.study}.json").write_text(run.encode(each))
    return folder
