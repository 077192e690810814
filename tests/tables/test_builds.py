"""The thread that starts a builder, which must not be upset by what other threads do."""

import pickle
from dataclasses import replace

import pytest

from fivedice.tables.builder import Order
from tests.house_rules import save
from tests.support import problem
from tests.tables.helpers import own_rules, poster, small_file, tables_in

pytestmark = pytest.mark.usefixtures("cache")


def test_an_order_is_pickled_while_a_request_uses_its_rules(tmp_path, cache):
    table = tables_in(save(tmp_path, ours=small_file())).scores

    class Interruption:
        """Stands in for another thread, which runs in the middle of the pickling."""

        def __reduce__(self):
            assert ruleset.best_score
            return str, ("Ours",)

    ruleset = replace(table.ruleset, name=Interruption())
    order = Order(replace(table, ruleset=ruleset), cache, "ticket", 1, 0, None)
    received = pickle.loads(order.pickled())
    assert received.table.ruleset.name == "Ours"
    assert received.table.name == table.name


def test_an_unexpected_error_is_logged_and_fails_the_build(monkeypatch, caplog):
    def fail(_order):
        raise KeyError("surprise")

    monkeypatch.setattr(Order, "pickled", fail)
    reply = poster()("advice", own_rules())
    detail = problem(reply, 503, "tables-unavailable")["detail"]
    assert detail.endswith("failed: KeyError: 'surprise'.")
    assert reply.headers["Retry-After"] == "15"
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == [detail]
