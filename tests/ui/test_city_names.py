"""Cities go by the names that the reader uses. test_layouts.py checks where the map puts them."""

import re
import unicodedata

import pytest
from django.urls import reverse
from django.utils import translation

from games.engines.power_grid import power_grid
from games.engines.power_grid.map import MAPS, load_map
from games.ui.power_grid import city_names, local_layout
from games.ui.power_grid.city_names import alphabetical, city_name, load_names, ways_to_write
from games.ui.power_grid.layout import LINE_HEIGHT
from powergrid.config.translations import LANGUAGES
from tests.engines.positions import player, turn
from tests.pages import visit
from tests.tables import game_at

CITIES = [city for file in MAPS.glob("*.toml") for city in load_map(file.stem).cities.values()]
USUAL = {city.name for city in CITIES}
PATTERNS = {re.sub(r"\d+$", "#", name) for name in USUAL}
OTHERS = [language for language, _ in LANGUAGES if language != "en"]


def has_latin(text):
    return any(unicodedata.name(letter).startswith("LATIN") for letter in text)


def test_every_language_of_the_site_has_a_file_of_names():
    assert city_names.languages() == sorted(OTHERS)


@pytest.mark.parametrize("language", OTHERS)
def test_a_file_names_only_known_cities_and_all_that_its_script_needs(language):
    assert set(load_names(language)) - USUAL - PATTERNS == set()
    shown = {usual: city_name(usual, language) for usual in USUAL}
    assert all(name and name == name.strip() for name in shown.values())
    assert shown.pop("Moskva") == shown["Moscow"]  # one city, which two maps spell differently
    assert len(set(shown.values())) == len(shown)
    if not has_latin(dict(LANGUAGES)[language]):
        assert [usual for usual, name in shown.items() if has_latin(name)] == []


def test_russian_names_of_russias_cities_are_their_own():
    for city in load_map("russia").cities.values():
        assert city_name(city.name, "ru") == city.local_name


def test_a_name_follows_the_active_language_and_falls_back_to_the_usual_one():
    with translation.override("fr"):
        assert [city_name("Köln"), city_name("Berlin")] == ["Cologne", "Berlin"]
    for language in ("en", "pt", None):
        with translation.override(language):
            assert city_name("Köln") == "Köln"


def test_one_pattern_names_all_cities_that_differ_only_in_their_number():
    assert [city_name("Space 7", "de"), city_name("Space 83", "ko")] == ["Feld 7", "83번 칸"]
    assert ways_to_write("London 2", "fr")[0] == ("Londres 2",)
    assert city_name("Sydney 1", "de") == "Sydney 1"


def test_a_marked_break_shows_only_on_the_map_and_takes_a_hyphen_only_in_an_alphabet():
    assert city_name("Wilhelmshaven", "ru") == "Вильгельмсхафен"
    assert ways_to_write("Wilhelmshaven", "ru") == [("Вильгельмсхафен",), ("Вильгельмс-", "хафен")]
    assert ways_to_write("Wilhelmshaven", "ko") == [("빌헬름스하펜",), ("빌헬름스", "하펜")]
    assert ways_to_write("St. Louis", "en") == [("St. Louis",)]


@pytest.mark.parametrize(
    "names",
    [
        "Kobe Kōchi Kyoto Ōita Osaka",
        "Feld-2 Feld-9 Feld-10",
        "Кассель Кёльн Киль",
        "柏林 汉堡 科隆 慕尼黑",
        "뮌헨 베를린 쾰른 함부르크",
    ],
)
def test_names_sort_as_their_readers_expect(names):
    assert alphabetical(reversed(names.split())) == names.split()


@pytest.mark.parametrize("name", ["Ур", "Очень Длинное Название"])
def test_a_name_corrected_since_the_layout_keeps_its_distance_from_its_city(monkeypatch, name):
    monkeypatch.setattr(city_names, "load_names", lambda language: dict.fromkeys(USUAL, name))
    after = local_layout.local_layout.__wrapped__("usa", "ru")

    def gap(place):
        across = abs(place.name_x - place.x) - place.name_width / 2 - 30
        return max(across, abs(place.name_y - place.y) - LINE_HEIGHT * len(place.lines) / 2 - 11)

    for city, place in after.cities.items():
        assert " ".join(place.lines) == name
        assert place.name_width / 2 <= place.name_x <= after.width - place.name_width / 2
        if place.name_width < place.name_x < after.width - place.name_width:
            assert 0 < gap(place) <= 6, city


def decimal_commas(page):
    """Django writes 1.5 as 1,5 in some languages, which SVG cannot read."""
    values = (value for shape in page.html.select("svg, svg *") for value in shape.attrs.items())
    return [value for name, value in values if name != "points" and re.search(r"\d,\d", str(value))]


def reading(user, language):
    user.language = language
    user.save()
    return user


@pytest.fixture
def building(users):
    me, rival = player(13, cities=["koeln", "aachen"]), player(18, cities=["duesseldorf"])
    return game_at(turn("building", me, rival, board="germany"), users)


def test_each_reader_of_one_table_sees_their_own_names(building, ann):
    for language, cologne in (("ru", "Кёльн"), ("en", "Köln"), ("fr", "Cologne")):
        page = visit(reading(ann, language), building)
        assert cologne in page.text("#map-names text").split()
        assert page.text("#at-koeln title").startswith(cologne)
        assert cologne in page.html.select_one("#at-koeln")["data-why"]
        assert cologne in page.text(".city-name small")
    assert "Trèves" in page.text(".city-name b")
    assert decimal_commas(page) == []


def test_the_log_the_refusals_and_the_players_aid_use_the_readers_names(building, ann):
    page = visit(reading(ann, "ru"), building)
    assert "Дюссельдорф" in page.price(cities=["duesseldorf"]).text(".note.error")
    page.play(cities=["trier"])
    assert "Трир" in visit(ann, reverse("log", args=[building.code])).text("main")
    assert "Ахен, Кёльн, Трир" in visit(ann, reverse("sheet", args=[building.code, "players"])).text("main")


@pytest.mark.parametrize("path", ["", "japan/"])
def test_the_manual_uses_the_readers_names_and_draws_with_decimal_points(ann, path):
    page = visit(reading(ann, "ru"), f"/rules/{power_grid.key}/{path}")
    assert not has_latin(page.text(".names text, .capsule title:not(:-soup-contains(':'))"))
    assert ("Токио" if path else "Норфолк") in page.text("table, dl, li")
    assert decimal_commas(page) == []


def test_the_rules_aid_links_to_the_board_in_the_games_edition(users, ann):
    game = game_at(turn("building", player(13), edition="recharged"), users)
    link = visit(ann, reverse("sheet", args=[game.code, "rules"])).html.select(".buttons a")[-1]["href"]
    assert link == f"/rules/{power_grid.key}/usa-recharged/"
