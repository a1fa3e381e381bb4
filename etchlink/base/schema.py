"""Laying a table over the one it extends, checking each value against the Struct types.

msgspec alone would refuse the same values, but it hides the names in a dict and suggests nothing.

Throughout, ``kind`` is msgspec's description of the type that a value must have, ``key`` is the way to that value from
the top of the file, and ``inherited`` is what the extended table has at the same key.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import msgspec
from msgspec import inspect as types

from etchlink.base.mistakes import BARE_NAME, Key, Mistake, shown, spelt, suggestion
from etchlink.base.values import Data, first_given
from etchlink.errors import nearest

MOST_ENTRIES = 1000
"""In a table or list whose type sets no limit of its own."""
LARGEST_NUMBER = 2**63 - 1
"""TOML's own limit."""


@dataclass(frozen=True)
class Schema:
    """What one sort of file may hold."""

    root: type[msgspec.Struct]
    patterns: tuple[tuple[str, str], ...] = ()
    """Each pattern in the types, and the words for it."""
    hidden: tuple[str, ...] = ()
    """Keys at the top that the program fills in, and so are never suggested."""
    taken: tuple[str, ...] = ("extends",)
    """Keys at the top that the file's reader has taken out already."""

    def overlaid(self, table: object, inherited: Data) -> Data:
        """``inherited`` with ``table`` on top. Tables merge key by key, and any other value replaces the old one."""
        return _struct(self, table, _root_type(self), (), inherited)


@cache
def _root_type(schema: Schema) -> types.StructType:
    root = types.type_info(schema.root)
    assert isinstance(root, types.StructType)
    return root


def _checked(schema: Schema, value: object, kind: types.Type, key: Key, inherited: Data | None = None) -> object:
    """``value`` as its type wants it, or a ``Mistake``. A table is returned merged over ``inherited``."""
    match kind:
        case types.Metadata():
            return _checked(schema, value, kind.type, key, inherited)
        case types.StructType():
            return _struct(schema, value, kind, key, inherited or {})
        case types.DictType():
            return _named(schema, value, kind, key, inherited or {})
        case types.TupleType() | types.VarTupleType():
            return _list(schema, value, kind, key)
        case types.UnionType():
            if value is None and kind.includes_none:
                return None
            return _checked(schema, value, _member_for(value, kind), key, inherited)
        case types.LiteralType():
            return _choice(value, kind, key)
        case types.IntType() | types.FloatType():
            return _number(value, kind, key)
        case types.StrType():
            return _text(schema, value, kind, key)
        case types.BoolType():
            if not isinstance(value, bool):
                raise _expected(key, "true or false", value)
            return value
    raise TypeError(f"a file cannot hold {kind}")


def _expected(key: Key, wanted: str, value: object) -> Mistake:
    return Mistake(key, f"must be {wanted}, not {shown(value)}")


def _member_for(value: object, union: types.UnionType) -> types.Type:
    """The type of a union to check a value against: a list type for a list, and another for anything else."""
    for member in union.types:
        takes_list = isinstance(member, types.TupleType | types.VarTupleType)
        if takes_list == isinstance(value, list | tuple) and not isinstance(member, types.NoneType):
            return member
    return union.types[0]


def _table(value: object, key: Key, wanted: str) -> Data:
    """``value``, if it is a table that is not too long. ``wanted`` describes such a table in a message."""
    if not isinstance(value, dict) or not all(isinstance(name, str) for name in value):
        raise _expected(key, wanted, value)
    if len(value) > MOST_ENTRIES:
        raise Mistake(key, f"has {len(value)} entries; the limit is {MOST_ENTRIES}")
    return value


def _struct(schema: Schema, value: object, kind: types.StructType, key: Key, inherited: Data) -> Data:
    """Check a table whose keys are a Struct's fields, and return it merged over ``inherited``."""
    fields = {field.name: field for field in kind.fields}
    merged = dict(inherited)
    for name, given in _table(value, key, f"a table (of {', '.join(fields)})" if key else "a table").items():
        if name not in fields:
            raise Mistake((*key, name), f"unknown key; {_home_for(schema, name, list(fields))}")
        merged[name] = _checked(schema, given, fields[name].type, (*key, name), inherited.get(name))
    for name, field in fields.items():
        if field.required and name not in merged:
            raise Mistake((*key, name), "is missing")
    if hasattr(kind.cls, "__post_init__"):
        try:
            msgspec.convert(merged, kind.cls)
        except msgspec.ValidationError as error:
            raise Mistake(key, str(error)) from None
    return merged


def _named(schema: Schema, value: object, kind: types.DictType, key: Key, inherited: Data) -> Data:
    """Check a table whose keys are names, such as those of tiles, and return it merged over ``inherited``."""
    merged = dict(inherited)
    for name, given in _table(value, key, "a table").items():
        if name not in inherited:
            _check_new_name(schema, name, given, kind, key, list(inherited))
        merged[name] = _checked(schema, given, kind.value_type, (*key, name), inherited.get(name))
    return merged


def _check_new_name(schema: Schema, name: str, given: object, kind: types.DictType, key: Key, known: list[str]) -> None:
    """Refuse a name that is not among the ``known`` ones, unless it is meant to add the entry ``given``."""
    if not isinstance(given, dict) and name in _homes(schema):
        raise Mistake((*key, name), f"unknown key; {_home_for(schema, name, [])}")
    if isinstance(kind.key_type, types.LiteralType):
        if name not in kind.key_type.values:
            raise Mistake((*key, name), f"unknown name; {suggestion(name, map(str, kind.key_type.values))}")
    elif not BARE_NAME.fullmatch(name):
        raise Mistake((*key, name), "a name is up to 40 letters, digits, _ and -")
    elif known and isinstance(kind.value_type, types.StructType):
        needed = [field.name for field in kind.value_type.fields if field.required]
        # A misspelt key counts too, since the check of the entry itself will name that mistake better.
        has_needed_key = isinstance(given, dict) and any(nearest(str(word), needed, likeness=0.75) for word in given)
        if not has_needed_key:
            advice = f"To add one, give its {' and '.join(needed)}."
            raise Mistake((*key, name), f"unknown name; {suggestion(name, known)}\n{advice}")


def _home_for(schema: Schema, name: str, beside: list[str]) -> str:
    """Advice on an unknown key: where it belongs, or what was meant. ``beside`` are the keys that its table takes."""
    homes = _homes(schema)
    if close := nearest(name, beside, likeness=0.8):
        return f"did you mean {close}?"
    if name in homes:
        return f"{name} belongs {' or '.join(homes[name])}"
    if close := nearest(name, homes, likeness=0.8):
        return f"did you mean {close}, {' or '.join(homes[close])}?"
    return suggestion(name, [choice for choice in beside if choice not in schema.hidden])


@cache
def _homes(schema: Schema) -> dict[str, list[str]]:
    """For the name of each key, the places where it may stand, in words such as ``in [pens]``."""
    top = "at the top of the file, above the first [table]"
    homes = {name: [top] for name in schema.taken}
    for *table, name in _keys(_root_type(schema), ()):
        homes.setdefault(str(name), []).append(f"in [{spelt(tuple(table))}]" if table else top)
    return {name: places for name, places in homes.items() if name not in schema.hidden}


def _keys(kind: types.Type, key: Key) -> Iterator[Key]:
    """Every key that a value of this type can hold, at any depth. ``NAME`` stands for a name that users choose."""
    if isinstance(kind, types.StructType):
        for field in kind.fields:
            yield (*key, field.name)
            yield from _keys(field.type, (*key, field.name))
    elif isinstance(kind, types.DictType):
        yield from _keys(kind.value_type, (*key, "NAME"))
    elif isinstance(kind, types.VarTupleType):
        yield from _keys(kind.item_type, key)
    elif isinstance(kind, types.UnionType):
        for one in kind.types:
            yield from _keys(one, key)


def _list(schema: Schema, value: object, kind: types.TupleType | types.VarTupleType, key: Key) -> list[object]:
    """Check a list's length and each of its items."""
    if isinstance(kind, types.TupleType):
        least = most = len(kind.item_types)
    else:
        least, most = kind.min_length or 0, kind.max_length or MOST_ENTRIES
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        span = f"{least} to {most}" if least else f"up to {most}"
        raise _expected(key, f"a list of {most if least == most else span} in [brackets]", value)
    kinds = kind.item_types if isinstance(kind, types.TupleType) else (kind.item_type,) * len(value)
    return [_checked(schema, item, kinds[place], (*key, place)) for place, item in enumerate(value)]


def _choice(value: object, kind: types.LiteralType, key: Key) -> object:
    """The choice that ``value`` spells. Text may be in another letter case, but ``true`` is not taken for 1."""
    spellings = [value, value.lower(), value.upper()] if isinstance(value, str) else [value]
    for choice in kind.values:
        if type(value) is type(choice) and choice in spellings:
            return choice
    if isinstance(value, str) and isinstance(kind.values[0], str):
        raise Mistake(key, f"{shown(value)} is unknown; {suggestion(value, map(str, kind.values))}")
    raise _expected(key, " or ".join(map(shown, kind.values)), value)


def _number(value: object, kind: types.IntType | types.FloatType, key: Key) -> object:
    """Check a number against its type's bounds, of which ``gt`` and ``lt`` are themselves left out."""
    whole = isinstance(kind, types.IntType)
    low = first_given(kind.ge, kind.gt, -LARGEST_NUMBER)
    high = first_given(kind.le, kind.lt, LARGEST_NUMBER)
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and low <= value <= high
        and value not in (kind.gt, kind.lt)
        and (not whole or value == int(value))
    ):
        return int(value) if whole else float(value)
    start = f"from {low}" if kind.gt is None else f"above {low} and up"
    end = f"to {high}" if kind.lt is None else f"to below {high}"
    raise _expected(key, f"a {'whole number' if whole else 'number'} {start} {end}", value)


def _text(schema: Schema, value: object, kind: types.StrType, key: Key) -> str:
    """Check a text against its type's pattern and length."""
    if kind.pattern and not (isinstance(value, str) and re.fullmatch(kind.pattern, value)):
        raise _expected(key, dict(schema.patterns).get(kind.pattern, f"text that matches {kind.pattern}"), value)
    if not isinstance(value, str):
        raise _expected(key, 'text in "quotes"', value)
    if kind.max_length is not None and len(value) > kind.max_length:
        raise Mistake(key, f"has {len(value)} characters; the limit is {kind.max_length}")
    return value
