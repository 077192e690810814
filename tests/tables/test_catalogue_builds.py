"""The progress that `fivedice solve --all` shows."""

from threading import Event

from fivedice.app import Settings
from fivedice.tables.catalogue_builds import build_all
from fivedice.tables.store import TableStore


def test_progress_moves_before_any_forecast_table_is_begun(monkeypatch):
    moved = Event()
    shown = []
    shown_during_scores = []

    def build(_store, table, show=lambda _: None, at_once=1):
        show(0.5)
        if table.kind == "score" and not shown_during_scores:
            shown_during_scores.append(moved.wait(10))
        show(1)

    def show(share):
        shown.append(share)
        if share > 0:
            moved.set()

    monkeypatch.setattr(TableStore, "build", build)
    assert build_all(Settings().table_store(), show) == []
    assert shown_during_scores[0]
    assert shown == sorted(shown)
    assert shown[-1] == 1
