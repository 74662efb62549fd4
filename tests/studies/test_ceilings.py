from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan


def test_every_probe_computes_its_reference(emulate):
    study = make_plan(Project(ROOT), ["studies=ceilings"]).studies["ceilings"]
    choices = study.config["study"]["parameters"]["ceiling"]["choices"]
    assert {case.split()[0] for case in study.checks} == {f"ceiling={name}" for name in choices}
    answers = emulate("ceilings", "00_probes", study.checks)
    for case, answer in zip(study.checks, answers, strict=True):
        assert answer["status"] == "ok", (case, answer)
        assert answer["work"] > 0
