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
  (SELECT decision FROM games_checkpoint WHERE player_id = %(player)s ORDER BY id DESC LIMIT 1),
  (SELECT after_move FROM games_checkpoint WHERE player_id = %(player)s ORDER BY id DESC LIMIT 1),
  awaited.code
FROM (SELECT 1) AS one LEFT JOIN (
  SELECT code, deadline, waiting_since, games_player.id FROM games_player
  JOIN games_game ON games_game.id = game_id
  WHERE user_id = %(user)s AND waiting_since IS NOT NULL AND bot = ''
) AS awaited ON TRUE
ORDER BY awaited.deadline NULLS LAST, awaited.waiting_since, awaited.id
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
    way_back: WayBack | None
    waiting_codes: list[str]  # of the games that wait for the player's user, as in `context.awaited_seats`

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
            rows = cursor.fetchall()  # one for each waiting game, and alike but for its code
        incidents, league, chat, holidays, decision, after_move, _ = rows[0]
        way_back = None if decision is None else WayBack(decision, after_move)
        codes = [row[-1] for row in rows if row[-1]]
        return cls(bool(incidents), bool(league), bool(chat), bool(holidays), way_back, codes)
