"""A pytest plugin for mutate.py. It writes down each test's time and the steps that it renders."""

import json
import os
import time

import jinja2
import pytest

rendered: set[str] = set()
by_module: dict[str, set[str]] = {}  # what a module's fixtures render, as later tests share them


def pytest_configure() -> None:
    get_template = jinja2.Environment.get_template

    def recording(environment, name, *others, **keywords):
        rendered.add(str(name))
        return get_template(environment, name, *others, **keywords)

    jinja2.Environment.get_template = recording


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    shared = by_module.setdefault(item.path.name, set())
    shared |= rendered
    rendered.clear()
    started = time.perf_counter()
    try:
        return (yield)
    finally:
        test = {"id": item.nodeid, "seconds": time.perf_counter() - started, "steps": sorted(rendered | shared)}
        rendered.clear()
        with open(f"{os.environ['STEPS_USED']}.{os.getpid()}", "a") as file:
            print(json.dumps(test), file=file)
