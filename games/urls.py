from django.urls import include, path

from games.talk import views as talk
from games.views import home, lobby, orders, people, rules, seats, sheets, table

at_a_game = [
    path("", table.game, name="game"),
    path("move/", table.move, name="move"),
    path("guide/", table.guide, name="guide"),
    path("orders/", orders.orders, name="orders"),
    path("log/", sheets.log, name="log"),
    path("aids/<slug:name>/", sheets.aid, name="sheet"),
    path("chat/", talk.table_chat, name="chat"),
    path("notes/", talk.notes, name="notes"),
    path("seats/", seats.at_the_table, name="seats"),
    path("rematch/", seats.rematch, name="rematch"),
    path("join/", lobby.join, name="join"),
    path("leave/", lobby.leave, name="leave"),
    path("remove/", lobby.remove, name="remove"),
    path("add-bot/", lobby.add_bot, name="add_bot"),
    path("invite/", lobby.invite, name="invite"),
    path("start/", lobby.start, name="start"),
    path("cancel/", lobby.cancel, name="cancel"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("games/", home.find, name="find"),
    path("games/new/", lobby.new_game, name="new_game"),
    path("games/new/<slug:kind>/", lobby.new_game, name="new_game"),
    path("games/practice/", lobby.practice, name="practice"),
    path("games/guided/", lobby.guided, name="guided"),
    path("games/<slug:code>/", include(at_a_game)),
    path("rules/", rules.index, name="rules"),
    path("rules/<slug:kind>/", rules.manual, name="rules_of"),
    path("rules/<slug:kind>/<slug:name>/", rules.manual, name="rules_appendix"),
    path("invitations/<slug:token>/", lobby.invitation, name="invitation"),
    path("players/<str:name>/", people.profile, name="profile"),
    path("players/<str:name>/block/", people.block, name="block"),
    path("accounts/holidays/", people.holidays, name="holidays"),
    path("", include("games.history.urls")),
    path("", include("games.notifications.urls")),
]
