import pytest

from kernel_ladder.workflow.config.overrides import overrides_from
from kernel_ladder.workflow.system.errors import UserError


@pytest.mark.parametrize(
    ("config", "overrides"),
    [
        ({}, []),
        ({"sweep": 0, "studies": "a,b"}, ["sweep=0", "studies=a,b"]),
        ({"studies": ["a", "b"]}, ["studies=a,b"]),
        ({"overrides": " a=1  b=[2, 3] "}, ["a=1", "b=[2, 3]"]),
        ({"overrides": "'a=[1]' b='x y'"}, ["a=[1]", "b='x y'"]),
        ({"overrides": ["a=x y"]}, ["a=x y"]),
        ({"overrides": {"a=[{size": "1}]"}}, ["a=[{size: 1}]"]),
    ],
)
def test_snakemakes_config_becomes_hydra_overrides(config, overrides):
    assert overrides_from(config) == overrides


def test_an_unknown_key_is_refused():
    with pytest.raises(UserError, match=r'--config sweeps: .*Did you mean "sweep"'):
        overrides_from({"sweeps": "quick"})
