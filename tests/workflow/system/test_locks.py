import threading
import uuid

from kernel_ladder.workflow.system.locks import measuring_on


def test_measurements_on_one_card_take_turns():
    gpu, began = str(uuid.uuid4()), threading.Event()

    def measure():
        with measuring_on(gpu):
            began.set()

    with measuring_on(gpu), measuring_on(f"{gpu}-other"):
        threading.Thread(target=measure, daemon=True).start()
        assert not began.wait(0.3)
    assert began.wait(30)


def test_a_stage_may_take_the_lock_that_its_caller_holds(capfd):
    gpu = f"test-{uuid.uuid4()}"
    with measuring_on(gpu), measuring_on(gpu):
        pass
    assert "Waiting" not in "".join(capfd.readouterr())
