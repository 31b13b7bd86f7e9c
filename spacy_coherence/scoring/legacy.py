"""All that only weights in format 1 need."""

from ..weights import State


def upgraded(state: State) -> State:
    """The same weights in today's layout, which names the models and the feature sets."""
    ensemble = state["ensemble"]
    if "models" in ensemble:
        return state
    link = ensemble["link"]
    networks = [_network(stored) for stored in (link, *link.get("others", ()))]
    return state | {
        "ensemble": {
            "link": {"contextual": None, **link, "networks": networks},
            "models": {key: [f"{key}.v1", model] for key, model in ensemble["others"].items()},
            "grid": ensemble["grid"],
        }
    }


def _network(state: State) -> State:
    settings = dict(state["settings"])
    settings["features"] = "contextual_link.v1" if settings.pop("contextual", False) else "link.v1"
    return {"settings": settings, "network": state["network"]}
