"""The model's classes compare, print, copy and pickle alike, compiled or not."""

import pickle
from dataclasses import fields, replace
from pathlib import Path

import pytest

import holdem_audit as ha
from holdem_audit.model.events import Action, Dealt, Event, Show

SAMPLES = Path(__file__).parents[2] / "sample_histories"


@pytest.mark.parametrize(
    "kind", [kind for kind in Event.__subclasses__() if kind.__module__ == Event.__module__]
)
def test_every_field_of_an_event_is_kept_and_compared(kind):
    def value(field, number):
        if field.name in ("cards", "earlier", "shared_with", "won", "pots", "claims"):
            return ("As",) * number
        if field.name in ("player", "label", "text", "kind", "status", "currency"):
            return f"{field.name}{number}"
        return bool(number) if field.type is bool else number + len(field.name)

    given = {field.name: value(field, 1) for field in fields(kind)}
    event = kind(**given)
    assert {name: getattr(event, name) for name in given} == given
    assert pickle.loads(pickle.dumps(event)) == event == replace(event)
    assert hash(replace(event)) == hash(event)
    for field in fields(kind):
        assert replace(event, **{field.name: value(field, 0)}) != event


def test_events_of_two_kinds_differ():
    assert Show(3, "Ada", ("As",)) != Dealt(3, "Ada", ("As",))


def test_an_event_prints_its_label_and_mark_only_if_it_has_them():
    plain = "Action(line=3, player='Ada', kind='call', amount=5, to=None, all_in=False, cards=()"
    action = Action(3, "Ada", "call", 5)
    assert repr(action) == f"{plain})"
    marked = replace(action, label="action 2", inferred=True)
    assert repr(marked) == f"{plain}, label='action 2', inferred=True)"


def test_results_cross_processes_whole():
    results = list(ha.audit(SAMPLES))
    assert any(result.findings for result in results)
    assert pickle.loads(pickle.dumps(results)) == results
    assert "events" not in repr(results[0]) and results[0].hand.file in repr(results[0])
