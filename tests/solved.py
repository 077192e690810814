"""Apps whose rulesets are already solved."""

from fivedice.app import Catalogue, Settings, create_app


def solved_client(folder, forecasts=False):
    """A client of an app with this folder's rulesets, once their tables are made."""
    settings = Settings(Catalogue(folder))
    store = settings.table_store()
    for ruleset_id in settings.catalogue.added:
        store.by_id[ruleset_id].scores.mend()
        if forecasts and store.by_id[ruleset_id].has_forecasts:
            store.by_id[ruleset_id].forecasts.mend()
    return create_app(settings).test_client()
