import threading
import uuid

from kernel_ladder.workflow.system.locks import measuring_on


def test_measurements_on_one_card_take_turns():
    card, began = str(uuid.uuid4()), threading.Event()

    def measure():
        with measuring_on(card):
            began.set()

    with measuring_on(card), measuring_on(f"{card}-other"):
        threading.Thread(target=measure, daemon=True).start()
        assert not began.wait(0.3)
    assert began.wait(30)
