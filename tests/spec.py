"""Checks the local Bot API's record of calls against Telegram's published specification."""

import functools
import json
import re
from pathlib import Path

from bot.demo.messages import File

PLAIN_TYPES = {
    "Integer": (int,),
    "Float": (int, float),
    "String": (str,),
    "Boolean": (bool,),
    "InputFile": (File,),
}
# The specification names the value that tells subtypes apart only in its prose.
FIXED_VALUE = re.compile(r'(?:, always "(\w+)"|, must be (\w+))$')


def check_calls(calls, spec_path):
    """Fail on a call, a reply or an update that the specification does not allow."""
    spec = _load(Path(spec_path))
    faults = [fault for call in calls for fault in _call_faults(spec, call)]
    if faults:
        raise AssertionError("\n".join(dict.fromkeys(faults)))


@functools.cache
def _load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def _call_faults(spec, call):
    method = spec["methods"].get(call.method)
    if method is None:
        yield f"{call.method}: no such method"
        return
    yield from _field_faults(spec, call.params, method, call.method)
    where = f"{call.method} reply"
    if call.reply.get("ok") is not (call.status == 200):
        yield f"{where}: ok does not fit status {call.status}"
    elif call.status == 200:
        yield from _faults(spec, call.reply.get("result"), method["returns"], where)
    else:
        if call.reply.get("error_code") != call.status or not call.reply.get("description"):
            yield f"{where}: an error needs its code and a description"
        yield from _faults(spec, call.reply.get("parameters", {}), ["ResponseParameters"], where)


def _faults(spec, value, types, where):
    """None if the value is of one of the types, else those of the type that it comes nearest."""
    return min((list(_type_faults(spec, value, name, where)) for name in types), key=len)


def _type_faults(spec, value, name, where):
    if name in PLAIN_TYPES:
        expected = PLAIN_TYPES[name]
    else:
        expected = (list,) if name.startswith("Array of ") else (dict,)
    if type(value) not in expected:
        yield f"{where}: {value!r:.60} is not {name}"
    elif isinstance(value, list):
        for element in value:
            yield from _type_faults(spec, element, name.removeprefix("Array of "), f"{where}[]")
    elif isinstance(value, dict):
        described = spec["types"][name]
        if "subtypes" in described:
            yield from _faults(spec, value, described["subtypes"], where)
        else:
            yield from _field_faults(spec, value, described, where)


def _field_faults(spec, values, described, where):
    fields = {field["name"]: field for field in described.get("fields", [])}
    for name in sorted(values.keys() - fields.keys()):
        yield f"{where}.{name}: not in {described['name']}"
    for name, field in fields.items():
        if name in values:
            yield from _faults(spec, values[name], field["types"], f"{where}.{name}")
            fixed = FIXED_VALUE.search(field["description"])
            if fixed and field["types"] == ["String"] and values[name] != fixed[fixed.lastindex]:
                yield f"{where}.{name}: must be {fixed[fixed.lastindex]}"
        elif field["required"]:
            yield f"{where}.{name}: missing"
