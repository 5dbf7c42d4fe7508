"""The small questions that every table asks of the database. Mostly the answer to each is no."""

from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from games.clocks.pauses import DAY
from games.models import Game, Player

# In SQL, since the ORM takes ten times as long to write these as the database does to answer them.
QUESTIONS = """
SELECT
  EXISTS (SELECT 1 FROM games_incident WHERE game_id = %(game)s),
  EXISTS (SELECT 1 FROM leagues_fixture WHERE game_id = %(game)s),
  EXISTS (SELECT 1 FROM talk_message WHERE game_id = %(game)s AND id > %(chat_seen)s),
  EXISTS (
    SELECT 1 FROM accounts_holiday JOIN games_player USING (user_id)
    WHERE game_id = %(game)s AND last_day >= %(yesterday)s
  ),
  EXISTS (
    SELECT 1 FROM games_player WHERE user_id = %(user)s AND waiting_since IS NOT NULL AND game_id <> %(game)s
  ),
  (SELECT decision FROM games_checkpoint WHERE player_id = %(player)s ORDER BY id DESC LIMIT 1),
  (SELECT after_move FROM games_checkpoint WHERE player_id = %(player)s ORDER BY id DESC LIMIT 1)
"""


class WayBack(NamedTuple):
    """Of a player's latest checkpoint."""

    decision: int
    after_move: int


class Signs(NamedTuple):
    has_incidents: bool
    is_in_league: bool
    has_new_chat: bool  # though perhaps none that the player is shown
    has_holidays: bool
    is_awaited_elsewhere: bool  # though perhaps a bot keeps that seat
    way_back: WayBack | None

    @classmethod
    def of(cls, game: Game, player: Player | None) -> "Signs":
        values = {
            "game": game.pk,
            "player": player.pk if player else None,
            "user": player.user_id if player else None,
            "chat_seen": player.chat_seen if player else None,
            "yesterday": (timezone.now() - DAY).date(),
        }
        with connection.cursor() as cursor:
            cursor.execute(QUESTIONS, values)
            *answers, decision, after_move = cursor.fetchone()
        way_back = None if decision is None else WayBack(decision, after_move)
        incidents, league, chat, holidays, elsewhere = map(bool, answers)
        return cls(incidents, league, chat, holidays, elsewhere, way_back)
