"""Why a move is refused, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engines.protocol import IllegalMove
from games.ui.dunkelflaute.words import NEEDS, TASKS
from games.ui.errors import fill

REASONS = {
    "dice_do_not_fit": gettext_noop("These dice do not fit. The slot needs: %(slot)s."),
    "dice_not_in_hand": gettext_noop("Those dice are not all in your hand."),
    "disc_not_held": gettext_noop("You have no disc %(disc)s. Yours are: %(discs)s."),
    "disc_too_low": gettext_noop("A %(disc)s lies on that tile, so it takes a higher disc."),
    "game_over": gettext_noop("The game is over."),
    "given_dice_in_use": gettext_noop(
        "This slot can be emptied only while the dice it gave are in your hand."
    ),
    "impossible_draw": gettext_noop("A cube is drawn here: “drawn” must be one of the seats %(seats)s."),
    "impossible_roll": gettext_noop("A die cannot show %(face)s: its faces are 1 to 6."),
    "no_draw": gettext_noop("No cube is drawn here, so the move must have no “drawn”."),
    "no_such_slot": gettext_noop("That tile has no slot %(slot)s, counting from 0."),
    "not_offered": gettext_noop("The offer has no tile %(tile)s, counting from 0."),
    "not_your_tile": gettext_noop("Your park has no tile %(tile)s, counting from 0."),
    "not_your_turn": gettext_noop("It is not your turn."),
    "remove_new_tile": gettext_noop("The new tile stays. Remove one of your older tiles."),
    "slot_empty": gettext_noop("That slot is empty."),
    "slot_locked": gettext_noop("A slot that has rolled dice cannot be emptied."),
    "slot_taken": gettext_noop("That slot is filled already."),
    "wrong_move": gettext_noop("That move does not fit now. What is asked: %(task)s."),
    "wrong_roll_count": gettext_noop(
        "The number of dice in “rolled” must be %(needed)s, and it is %(count)s."
    ),
    "wrong_split": gettext_noop("One disc goes to houses and the other to dice. Yours are: %(discs)s."),
}


def explain(error: IllegalMove) -> str:
    values = dict(error.values)
    if error.code == "dice_do_not_fit":
        values["slot"] = NEEDS[values["slot"]]
    if "task" in values:
        values["task"] = TASKS[values["task"]]
    return fill(_(REASONS[error.code]), values)
