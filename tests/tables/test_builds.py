"""The thread that starts a builder, which must not be upset by what other threads do."""

import pickle
from dataclasses import replace

import pytest

from fivedice.tables.builder import Order
from tests.house_rules import save
from tests.tables.helpers import small_file, tables_in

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
