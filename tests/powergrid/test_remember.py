from datetime import UTC, datetime

from django.template import Context, Template
from django.utils import timezone, translation


def test_a_remembered_piece_sees_only_its_values_and_escapes_them():
    piece = Template("{% remember name held=cards %}{{ name }} {{ held|length }}{{ cash }}{% endremember %}")
    assert piece.render(Context({"name": "<b>", "cards": [1], "cash": 50})) == "&lt;b&gt; 1"
    assert piece.render(Context({"name": "<b>", "cards": [1, 2]})) == "&lt;b&gt; 2"


def test_it_is_drawn_once_for_each_language_and_time_zone():
    drawn = []

    class Moment:
        def at(self):
            drawn.append(self)
            return datetime(2030, 5, 1, 12, tzinfo=UTC)

    piece = Template('{% remember moment %}{{ moment.at|date:"F H" }}{% endremember %}')
    context = Context({"moment": Moment()})
    assert ([piece.render(context), piece.render(context)], len(drawn)) == (["May 12"] * 2, 1)
    with translation.override("de"):
        assert piece.render(context) == "Mai 12"
    with timezone.override("Asia/Tokyo"):
        assert piece.render(context) == "May 21"
