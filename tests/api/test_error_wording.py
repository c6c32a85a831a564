"""A message is worded only when it is raised, so these tests read the source for its mistakes."""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import cutline
from cutline.common import errors
from cutline.data.options import ROLES
from cutline.data.validation import FAULTS, MISSING
from cutline.text.phrases import Phrasebook
from cutline.text.term_phrases import KOREAN_TERMS

SOURCE = Path(cutline.__file__).parent
TREES = {
    path.relative_to(SOURCE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in SOURCE.rglob("*.py")
}
RAISERS = {name for name in vars(errors) if name.endswith("Error")} | {"NotNumbersError", "warn"}
# Functions that word one of their arguments as a term, with that argument's place.
TAKE_A_TERM = {
    "as_number": 1,
    "bad_values": 0,
    "FileKind": 0,
    "Labels": 1,
    "plural": 1,
    "ranked": 0,
    "refuse_no_header": 1,
    "ScorecardSet": 0,
    "scores": 0,
    "unknown_name": 0,
}


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def calls(node, scopes=()):
    """Each call, with the module and the functions that it stands in."""
    if isinstance(node, ast.Module | ast.FunctionDef | ast.Lambda):
        scopes = (*scopes, node)
    if isinstance(node, ast.Call):
        yield node, scopes
    for child in ast.iter_child_nodes(node):
        yield from calls(child, scopes)


def assigned(name, scopes):
    """Whatever is assigned to the name, in the nearest scope that assigns it."""
    for scope in reversed(scopes):
        nodes = scope.body if isinstance(scope, ast.Module) else ast.walk(scope)
        found = []
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AugAssign):
                target, value = getattr(node, "targets", None) or [node.target], node.value
                pairs = [(target[0], value)]
                if isinstance(target[0], ast.Tuple) and isinstance(value, ast.Tuple):
                    pairs = zip(target[0].elts, value.elts, strict=False)
                found += [each for to, each in pairs if getattr(to, "id", None) == name]
        if found:
            return found
    return []


def texts(node, scopes, seen=()):
    """The literal text that an expression can put in its value, short of what a call returns."""
    match node:
        case ast.Constant(value=str()):
            yield node.value
        case ast.Name(id=name) if name not in seen:
            for value in assigned(name, scopes):
                yield from texts(value, scopes, (*seen, name))
        case ast.IfExp():
            yield from texts(node.body, scopes, seen)
            yield from texts(node.orelse, scopes, seen)
        case ast.FormattedValue():
            yield from texts(node.value, scopes, seen)
        case ast.JoinedStr() | ast.BinOp() | ast.BoolOp():
            for child in ast.iter_child_nodes(node):
                yield from texts(child, scopes, seen)


def keys(node, scopes):
    """The keys that an expression can be, where they are written out."""
    match node:
        case ast.Constant(value=str()):
            return [node.value]
        case ast.IfExp():
            return keys(node.body, scopes) + keys(node.orelse, scopes)
        case ast.Name(id=name):
            before = [each for each in assigned(name, scopes[-1:]) if each.lineno <= node.lineno]
            return keys(max(before, key=lambda each: each.lineno), ()) if before else []
    return []


@cache
def books_of(tree):
    """The phrasebooks that a file imports, by the names that it gives them."""
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.endswith("_phrases"):
            module = import_module(node.module)
            found |= {each.asname or each.name: getattr(module, each.name) for each in node.names}
    return {name: book for name, book in found.items() if isinstance(book, Phrasebook)}


@cache
def sayings(tree):
    """Each `BOOK.say(...)`, with its book."""
    books = books_of(tree)
    return [
        (book, call, scopes)
        for call, scopes in calls(tree)
        if called(call) == "say" and (book := books.get(ast.unparse(call.func).split(".")[0]))
    ]


@cache
def constants(tree):
    return {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}


def english_messages(tree):
    for call, scopes in calls(tree):
        if called(call) in RAISERS and call.args:
            yield from (t for t in texts(call.args[0], scopes) if re.search("[A-Za-z]{2}", t))


def phrase_faults(tree):
    for book, call, scopes in sayings(tree):
        given = {each.arg for each in call.keywords}
        for key in keys(call.args[0], scopes):
            if key not in book:
                yield f"no phrase {key}"
            elif None not in given:  # with **values, any may be given
                fields = (field for each in book[key] for _, field, _, _ in Formatter().parse(each))
                needed = {re.split(r"[.\[]", field)[0] for field in fields if field}
                yield from (f"{key} lacks {name}" for name in sorted(needed - given))


def english_values(tree):
    """Words that would show in a Korean phrase."""
    for _, call, scopes in sayings(tree):
        for each in call.keywords:
            found = texts(each.value, scopes)
            yield from (t for t in found if re.search("[a-z]{2} [a-z]{2}", t) and "=" not in t)


def terms(tree):
    for call, scopes in calls(tree):
        if len(call.args) > TAKE_A_TERM.get(called(call), len(call.args)):
            term = call.args[TAKE_A_TERM[called(call)]]
            if not (called(call) == "plural" and isinstance(term, ast.JoinedStr)):  # of FAULTS
                yield from texts(term, scopes)


def found_in(trees, find):
    return [(name, each) for name, tree in trees.items() for each in find(tree)]


def test_no_error_or_warning_is_built_from_english_text():
    assert found_in(TREES, english_messages) == []


def test_no_english_words_are_passed_into_a_phrase():
    assert [each for each in found_in(TREES, english_values) if each[1] not in KOREAN_TERMS] == []


def test_each_key_exists_and_gets_the_values_that_it_needs():
    assert len(found_in(TREES, sayings)) > 400
    assert found_in(TREES, phrase_faults) == []


def test_each_term_has_its_korean():
    used = found_in(TREES, terms)
    used += [("roles", role) for role in ROLES]
    used += [("faults", f"{fault} value") for fault in (MISSING, *FAULTS)]
    assert [each for each in used if each[1] not in KOREAN_TERMS] == []


def test_no_phrase_is_worded_on_import():
    """The language may be set later."""
    early = [
        (name, call.lineno)
        for name, tree in TREES.items()
        for _, call, scopes in sayings(tree)
        if len(scopes) == 1 and len(call.args) == 1
    ]
    assert early == []


@pytest.mark.parametrize("name", [each for each in TREES if each.endswith("_error_phrases.py")])
def test_each_error_phrase_is_used(name):
    module = import_module("cutline." + name.removesuffix(".py").replace("/", "."))
    (book,) = (each for each in vars(module).values() if isinstance(each, Phrasebook))
    folder = name.rpartition("/")[0]
    written, patterns = set(), []
    for other, tree in TREES.items():
        is_user = any(each is book for each in books_of(tree).values())
        if is_user or (other.startswith(folder) and not other.endswith("_phrases.py")):
            written |= constants(tree)
        for used, call, _ in sayings(tree) if is_user else ():
            if used is book and isinstance(key := call.args[0], ast.JoinedStr):
                parts = (
                    re.escape(p.value) if isinstance(p, ast.Constant) else ".+" for p in key.values
                )
                patterns.append("".join(parts))
    unused = (key for key in book if key not in written)
    assert [key for key in unused if not any(re.fullmatch(each, key) for each in patterns)] == []


def test_the_checks_find_what_they_look_for():
    tree = ast.parse(
        """
from cutline.common.common_error_phrases import ERRORS
def fail(name):
    fix = "Rename it" if name else ERRORS.say("choises")
    raise InputError(f"{ERRORS.say('did_you_mean', nmae='the other one')} {fix}.")
    raise unknown_name("colour", name, ())
"""
    )
    assert list(english_messages(tree)) == ["Rename it"]
    assert list(phrase_faults(tree)) == ["no phrase choises", "did_you_mean lacks name"]
    assert list(english_values(tree)) == ["the other one"]
    assert list(terms(tree)) == ["colour"]
