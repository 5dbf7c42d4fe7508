"""Every language has every string, with its placeholders and markup whole."""

import gettext
import re
import shutil
from collections import Counter

import polib
import pytest
from django.utils.translation import to_locale

from powergrid.config import translations
from tests.services import program
from tools import messages

LOCALES = [to_locale(code) for code, _name in translations.LANGUAGES[1:]]
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
MARKUP = re.compile(
    r'<[^>]*>|["<>]'
)  # templates trust a translation, so a stray quote could end an attribute


def catalog(locale):
    return polib.pofile(str(translations.SOURCES / locale / "LC_MESSAGES" / "django.po"))


def faults(entry, plural_forms):
    if entry.fuzzy:
        yield "fuzzy"
    forms = list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]
    if len(forms) != (plural_forms if entry.msgid_plural else 1) or not all(forms):
        yield "missing"
        return
    source = entry.msgid_plural or entry.msgid
    for form in forms:
        if set(PLACEHOLDER.findall(form)) != set(PLACEHOLDER.findall(source)):
            yield "placeholders"
        if "python-format" in entry.flags and "%" in PLACEHOLDER.sub("", form.replace("%%", "")):
            yield "stray %"
        if Counter(MARKUP.findall(form)) != Counter(MARKUP.findall(source)):
            yield "markup"


@pytest.mark.parametrize("locale", LOCALES)
def test_no_string_is_missing_fuzzy_or_broken(locale):
    entries = catalog(locale)
    plural_forms = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    assert entries
    assert [(fault, entry.msgid) for entry in entries for fault in faults(entry, plural_forms)] == []


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ({"msgstr": ""}, "missing"),
        ({"msgstr": "<b>%(name)s</b>", "flags": ["fuzzy"]}, "fuzzy"),
        ({"msgstr": "<b>%(nom)s</b>"}, "placeholders"),
        ({"msgstr": "<b>%(name)s</b> 5 %"}, "stray %"),
        ({"msgstr": '<b>"%(name)s"</b>'}, "markup"),
        ({"msgid_plural": "<b>%(name)s</b>", "msgstr_plural": {0: "<b>%(name)s</b>"}}, "missing"),
    ],
)
def test_each_kind_of_fault_is_found(translated, fault):
    entry = polib.POEntry(**{"msgid": "<b>%(name)s</b>", "flags": ["python-format"], **translated})
    assert list(faults(entry, 2)) == [fault]


@pytest.mark.slow
def test_the_catalogs_hold_just_the_strings_of_the_source(tmp_path):
    program("xgettext")
    messages.extract_to(tmp_path / "django.pot")

    def keys(entries):
        return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}

    wanted = keys(polib.pofile(str(tmp_path / "django.pot")))
    assert {locale: keys(catalog(locale)) ^ wanted for locale in LOCALES} == {each: set() for each in LOCALES}


def test_a_corrected_catalog_is_compiled_again_without_gettext(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    shutil.copytree(translations.SOURCES / "de", tmp_path / "sources" / "de")
    [file] = translations.catalogs(tmp_path / "sources")

    def said():
        translations.compile_into(folder := tmp_path / "locale", tmp_path / "sources")
        with (folder / "de" / "LC_MESSAGES" / "django.mo").open("rb") as compiled:
            return gettext.GNUTranslations(compiled).gettext("Leagues")

    assert said() == "Ligen"
    file.write_text(file.read_text("utf-8").replace('msgstr "Ligen"', 'msgstr "Turniere"'), "utf-8")
    assert said() == "Turniere"
